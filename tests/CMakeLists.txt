add_library(bfs_test_support OBJECT)
bfs_add_folders(bfs_test_support support ALONE main.cpp)
target_include_directories(bfs_test_support PUBLIC .)
target_link_libraries(bfs_test_support PUBLIC bfs_commands bfs_doctest bfs_nlohmann_json)
target_compile_definitions(bfs_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           BFS_RELEASED="${CMAKE_CURRENT_SOURCE_DIR}/released"
                           BFS_TABLES="${CMAKE_CURRENT_SOURCE_DIR}/tables")

add_executable(bfs_tests)
bfs_add_folders(bfs_tests cli gpu unit)
bfs_add_cuda(bfs_tests device gpu)
set_target_properties(bfs_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(bfs_tests PRIVATE bfs_test_support)
add_dependencies(bfs_tests bfs_app)

# Solutions with known faults, for `bfs grade`. They use nothing of ours, and leave their memory to
# the end of the process, so they are linked without the sanitizers.
enable_language(C)
function(add_faulty_program source)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
                                           LINK_OPTIONS "")
  target_compile_options(${name} PRIVATE "$<$<COMPILE_LANGUAGE:C>:${warnings}>")
  add_dependencies(bfs_tests ${name})
endfunction()
add_faulty_program(faulty/fixed_arrays.c)
add_faulty_program(faulty/plain_loop.c)
add_faulty_program(faulty/serial_grid.c)
if(BFS_HAS_CUDA)
  add_faulty_program(faulty/kernels.cu)
endif()

function(add_released_program name source)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_link_libraries(${name} PRIVATE bfs::bfs)
  add_dependencies(bfs_tests ${name})
endfunction()
add_released_program(released_program released/program.cpp)
add_released_program(released_batch_program released/e5acdd8/program.cpp)

if(BFS_MPI)
  add_executable(bfs_mpi_tests EXCLUDE_FROM_ALL mpi/ranks_test.cpp)
  set_target_properties(bfs_mpi_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_link_libraries(bfs_mpi_tests PRIVATE bfs_test_support)
  add_dependencies(bfs_mpi_tests bfs_app bfs_mpi_app)
endif()

add_test(NAME bfs_tests COMMAND bfs_tests)
