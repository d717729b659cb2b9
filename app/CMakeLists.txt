# The commands, which the tests use too. They are not part of the installed library.
add_library(bfs_commands STATIC front_end.cpp)
bfs_add_folders(bfs_commands common graph route AS graph)
bfs_add_folders(bfs_commands lab grade AS lab ALONE toolchain.cpp)
bfs_add_cuda(bfs_commands baselines graph lab)
if(NOT BFS_HAS_CUDA)
  target_sources(bfs_commands PRIVATE no_cuda.cpp)
endif()
set_source_files_properties(front_end.cpp PROPERTIES UNITY_GROUP graph)
target_include_directories(bfs_commands PUBLIC . ../lib/src)
target_link_libraries(bfs_commands PUBLIC bfs::bfs
                      PRIVATE bfs_CLI11 bfs_fmt bfs_nlohmann_json bfs_png ${CMAKE_DL_LIBS})
target_compile_definitions(bfs_commands PRIVATE BFS_VERSION="${PROJECT_VERSION}")
set_target_properties(bfs_commands PROPERTIES OPTIMIZE_DEPENDENCIES ON) # do not wait for the library

# The lab's report names the compilers and flags of the library, warnings aside.
string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
set(options "$<JOIN:$<FILTER:$<TARGET_PROPERTY:bfs,COMPILE_OPTIONS>,EXCLUDE,-W>, >")
foreach(language CXX CUDA)
  set(prefix "#define BFS_${language}")
  string(JOIN "\n" text
    "${prefix}_COMPILER \"${CMAKE_${language}_COMPILER_ID} ${CMAKE_${language}_COMPILER_VERSION}\""
    "${prefix}_FLAGS R\"(${CMAKE_${language}_FLAGS} ${CMAKE_${language}_FLAGS_${config}} -std=c++20 ${options})\""
    "${prefix}_ARCHITECTURES \"$<JOIN:${CMAKE_${language}_ARCHITECTURES}, >\"\n")
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/generated/toolchain_$<COMPILE_LANGUAGE>.hpp
       CONTENT "${text}" CONDITION $<COMPILE_LANGUAGE:${language}>)
endforeach()
target_include_directories(bfs_commands PRIVATE ${PROJECT_BINARY_DIR}/generated)

add_executable(bfs_app main.cpp)
target_link_libraries(bfs_app PRIVATE bfs_commands)
set_target_properties(bfs_app PROPERTIES OUTPUT_NAME bfs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(BFS_MPI)
  add_subdirectory(mpi EXCLUDE_FROM_ALL)
endif()
if(BFS_PYTHON)
  add_subdirectory(python)
endif()
if(SKBUILD)
  install(TARGETS bfs_app DESTINATION ${SKBUILD_SCRIPTS_DIR})
  return()
endif()

# The lab's programs are the same front end under other names.
foreach(name sequential global_queuing block_queuing)
  add_custom_command(TARGET bfs_app POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink bfs $<TARGET_FILE_DIR:bfs_app>/${name})
  install(FILES $<TARGET_FILE_DIR:bfs_app>/${name} TYPE BIN)
endforeach()
install(TARGETS bfs_app)
