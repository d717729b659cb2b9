add_executable(bfs_tests
  cli/batch_commands_test.cpp
  cli/check_commands_test.cpp
  cli/grade_hints_test.cpp
  cli/grade_test.cpp
  cli/graph_commands_test.cpp
  cli/released_test.cpp
  cli/step_commands_test.cpp
  cli/tables_test.cpp
  cli/tool_commands_test.cpp
  gpu/host_rows_test.cpp
  gpu/search_test.cpp
  gpu/step_test.cpp
  support/batches.cpp
  support/circuits.cpp
  support/files.cpp
  support/graph_files.cpp
  support/graphs.cpp
  support/main.cpp
  support/process.cpp
  unit/archive_test.cpp
  unit/batch_test.cpp
  unit/device_choice_test.cpp
  unit/edge_list_test.cpp
  unit/graph_formats_test.cpp
  unit/graph_test.cpp
  unit/graph_writer_test.cpp
  unit/lab_reader_test.cpp
  unit/library_test.cpp
  unit/limits_test.cpp
  unit/output_file_test.cpp
  unit/planner_test.cpp
  unit/route_test.cpp
  unit/runner_test.cpp
  unit/search_test.cpp
  unit/step_test.cpp
  unit/table_evidence_test.cpp
  unit/team_test.cpp
  unit/text_scanner_test.cpp
)
set_target_properties(bfs_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(bfs_tests PRIVATE .)
target_link_libraries(bfs_tests PRIVATE bfs_route bfs_doctest bfs_nlohmann_json)
target_compile_definitions(bfs_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           BFS_RELEASED="${CMAKE_CURRENT_SOURCE_DIR}/released"
                           BFS_TABLES="${CMAKE_CURRENT_SOURCE_DIR}/tables")
target_compile_options(bfs_tests PRIVATE $<$<AND:$<CONFIG:Release>,$<COMPILE_LANGUAGE:CXX>>:-Og>)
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
  target_sources(bfs_tests PRIVATE gpu/batch_test.cu gpu/device_api_test.cu)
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
  add_executable(bfs_mpi_tests EXCLUDE_FROM_ALL mpi/ranks_test.cpp support/files.cpp support/main.cpp
                               support/process.cpp)
  set_target_properties(bfs_mpi_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_include_directories(bfs_mpi_tests PRIVATE .)
  target_link_libraries(bfs_mpi_tests PRIVATE bfs_checks bfs_doctest bfs_nlohmann_json)
  target_compile_definitions(bfs_mpi_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
  add_dependencies(bfs_mpi_tests bfs_app bfs_mpi_app)
endif()

add_test(NAME bfs_tests COMMAND bfs_tests)
