add_executable(bfs_mpi_app
  bench_part.cpp
  main.cpp
  rank_team.cpp
  shared_queries.cpp
)
bfs_join(bfs_mpi_app team.cpp "cpp$")
target_link_libraries(bfs_mpi_app PRIVATE bfs_commands bfs_mpi bfs_CLI11 bfs_fmt bfs_nlohmann_json)
set_target_properties(bfs_mpi_app PROPERTIES OUTPUT_NAME bfs-mpi
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
