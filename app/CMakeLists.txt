add_executable(bfs_app
  bench_lab_command.cpp
  bench_run_command.cpp
  bench_step_command.cpp
  compare_command.cpp
  convert_command.cpp
  devices_command.cpp
  generate_command.cpp
  grade_command.cpp
  graph_input.cpp
  info_command.cpp
  json_output.cpp
  lab_programs.cpp
  lab_runs.cpp
  lab_study.cpp
  main.cpp
  printing.cpp
  run_command.cpp
  run_summary.cpp
  step_commands.cpp
  subprocess.cpp
  verify_command.cpp
)
set_target_properties(bfs_app PROPERTIES OUTPUT_NAME bfs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(bfs_app PRIVATE ../lib/internal)
target_link_libraries(bfs_app PRIVATE bfs::bfs bfs_CLI11 bfs_fmt bfs_nlohmann_json)
target_compile_definitions(bfs_app PRIVATE BFS_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to compile: do it once, and lightly, since the front end has no hot loop.
set_target_properties(bfs_app PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(bfs_app PRIVATE $<$<CONFIG:Release>:-O1>)

# The lab's programs are the same front end under other names.
foreach(name sequential global_queuing block_queuing)
  add_custom_command(TARGET bfs_app POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink bfs $<TARGET_FILE_DIR:bfs_app>/${name})
  install(FILES $<TARGET_FILE_DIR:bfs_app>/${name} TYPE BIN)
endforeach()
install(TARGETS bfs_app)
