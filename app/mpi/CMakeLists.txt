add_executable(bfs_mpi_app)
bfs_add_folders(bfs_mpi_app .)
target_link_libraries(bfs_mpi_app PRIVATE bfs_commands bfs_mpi bfs_CLI11 bfs_fmt bfs_nlohmann_json)
set_target_properties(bfs_mpi_app PROPERTIES OUTPUT_NAME bfs-mpi
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
