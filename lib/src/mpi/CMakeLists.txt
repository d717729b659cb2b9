# Only bfs-mpi uses this. It is not installed.
add_library(bfs_mpi STATIC)
bfs_add_folders(bfs_mpi .)
bfs_add_cuda(bfs_mpi ranks .)
if(BFS_HAS_CUDA)
  target_link_libraries(bfs_mpi PRIVATE CUDA::cudart_static)
endif()
target_include_directories(bfs_mpi PUBLIC ..)
target_link_libraries(bfs_mpi PUBLIC bfs::bfs PRIVATE bfs_fmt MPI::MPI_CXX)
