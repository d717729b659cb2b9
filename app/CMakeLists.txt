# Checkers and workloads, which the tests use too. They are not part of the installed library.
add_library(bfs_checks STATIC
  grade/cases.cpp
  graph/run_device.cpp
  graph/search_check.cpp
  lab/compare.cpp
  lab/generate_circuit.cpp
  lab/launch_facts.cpp
  lab/verify.cpp
)
target_include_directories(bfs_checks PUBLIC . ../lib/src)
target_link_libraries(bfs_checks PUBLIC bfs::bfs)
bfs_join(bfs_checks checks.cpp "cpp$")

add_library(bfs_grade STATIC
  grade/copy_plan.cpp
  grade/course_data.cpp
  grade/cuda_driver.cpp
  grade/diagnosis.cpp
  grade/evidence.cpp
  grade/grade.cpp
  grade/hints.cpp
  grade/remarks.cpp
  grade/runner.cpp
  grade/sanitizer.cpp
  grade/workspace.cpp
  lab/subprocess.cpp
)
target_link_libraries(bfs_grade PUBLIC bfs_checks PRIVATE bfs_fmt ${CMAKE_DL_LIBS})
bfs_join(bfs_grade grade.cpp "cpp$")
set_target_properties(bfs_grade PROPERTIES OPTIMIZE_DEPENDENCIES ON)
target_compile_options(bfs_grade PRIVATE $<$<CONFIG:Release>:-Og>)

add_library(bfs_route STATIC route/grid_map.cpp route/picture.cpp route/png_file.cpp route/router.cpp)
target_link_libraries(bfs_route PUBLIC bfs_checks PRIVATE bfs_fmt bfs_png)
bfs_join(bfs_route route.cpp "cpp$")

add_library(bfs_commands OBJECT
  common/json_output.cpp
  common/options.cpp
  common/printing.cpp
  front_end.cpp
  grade/data_report.cpp
  grade/grade_command.cpp
  grade/text_report.cpp
  graph/batch_job.cpp
  graph/bench_build_command.cpp
  graph/bench_cliffs_command.cpp
  graph/bench_graph.cpp
  graph/bench_many_command.cpp
  graph/bench_run_command.cpp
  graph/centrality_command.cpp
  graph/convert_command.cpp
  graph/diameter_command.cpp
  graph/distances_command.cpp
  graph/generate_command.cpp
  graph/graph500.cpp
  graph/graph_input.cpp
  graph/info_command.cpp
  graph/paths_command.cpp
  graph/run_command.cpp
  graph/run_summary.cpp
  graph/sources.cpp
  lab/bench_lab_command.cpp
  lab/bench_step_command.cpp
  lab/compare_command.cpp
  lab/devices_command.cpp
  lab/generate_circuit_command.cpp
  lab/lab_programs.cpp
  lab/lab_runs.cpp
  lab/lab_study.cpp
  lab/sampling.cpp
  lab/step_commands.cpp
  lab/toolchain.cpp
  lab/verify_command.cpp
  route/route_command.cpp
)
if(BFS_HAS_CUDA)
  target_sources(bfs_commands PRIVATE graph/timed_build.cu lab/hold_stream.cu lab/textbook.cu)
else()
  target_sources(bfs_commands PRIVATE no_cuda.cpp)
endif()
target_link_libraries(bfs_commands PUBLIC bfs_grade bfs_route PRIVATE bfs_CLI11 bfs_fmt bfs_nlohmann_json)
target_compile_definitions(bfs_commands PRIVATE BFS_VERSION="${PROJECT_VERSION}")
bfs_join(bfs_commands commands.cpp "cpp$")
bfs_join(bfs_commands baselines.cu "cu$")
# These need not wait for the library's CUDA code, nor be optimized much: they have no hot loop.
set_target_properties(bfs_checks bfs_route bfs_commands PROPERTIES OPTIMIZE_DEPENDENCIES ON)
target_compile_options(bfs_commands PRIVATE $<$<AND:$<CONFIG:Release>,$<COMPILE_LANGUAGE:CXX>>:-Og>)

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
