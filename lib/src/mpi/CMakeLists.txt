# Only bfs-mpi uses this. It is not installed.
add_library(bfs_mpi STATIC
  cpu_part.cpp
  generate_part.cpp
  graph_part.cpp
  joint_search.cpp
  results.cpp
  serialized_part.cpp
  world.cpp
)
if(BFS_HAS_CUDA)
  target_sources(bfs_mpi PRIVATE gpu_part.cu)
  target_link_libraries(bfs_mpi PRIVATE CUDA::cudart_static)
else()
  target_sources(bfs_mpi PRIVATE no_cuda.cpp)
endif()
target_include_directories(bfs_mpi PUBLIC ..)
target_link_libraries(bfs_mpi PUBLIC bfs::bfs PRIVATE bfs_fmt MPI::MPI_CXX)
bfs_join(bfs_mpi ranks.cpp "cpp$")
