# Uses an installed bfs, or with -DBFS_REPOSITORY=URL -DBFS_TAG=COMMIT builds its own.
cmake_minimum_required(VERSION 3.22)
project(bfs_examples LANGUAGES CXX)

if(BFS_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(bfs GIT_REPOSITORY ${BFS_REPOSITORY} GIT_TAG ${BFS_TAG})
  FetchContent_MakeAvailable(bfs)
else()
  find_package(bfs 0.1 REQUIRED)
endif()

add_executable(search search.cpp)
target_link_libraries(search PRIVATE bfs::bfs)

if(bfs_HAS_CUDA)
  enable_language(CUDA)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20) # CMake before 3.25.2 does not know it
  set(CMAKE_CUDA_STANDARD 20)
  add_executable(search_on_device search_on_device.cu)
  target_link_libraries(search_on_device PRIVATE bfs::bfs)
endif()
