add_library(bfs STATIC)
# The CPU engines are compiled alone, so that what is inlined in their loops depends on no other file.
bfs_add_folders(bfs src/base src/graph src/io src/io/graph src/gpu src/step src/search src/search/cpu
                src/search/gpu src/batch src/batch/cpu src/batch/gpu ALONE /cpu/)
bfs_add_cuda(bfs search src/gpu src/search/gpu src/step)
bfs_add_cuda(bfs batch src/batch/gpu)
add_library(bfs::bfs ALIAS bfs)
target_include_directories(bfs PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
                               PRIVATE src)
target_compile_features(bfs INTERFACE cxx_std_20)
set_target_properties(bfs PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(bfs PRIVATE $<BUILD_INTERFACE:bfs_fmt> $<BUILD_INTERFACE:bfs_archive>
                                  Threads::Threads)
# A fused multiply and add would round differently on some processors.
target_compile_options(bfs PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-fopenmp-simd;-ffp-contract=off>")
foreach(library IN LISTS BFS_ARCHIVE_INSTALLED)
  target_link_libraries(bfs PRIVATE $<INSTALL_INTERFACE:${library}>)
endforeach()

if(BFS_HAS_CUDA)
  target_compile_options(bfs PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>)
  target_link_libraries(bfs PRIVATE CUDA::cudart_static)
endif()

if(BFS_INSTALL_LIBRARY)
  include(CMakePackageConfigHelpers)
  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/bfs)
  configure_file(bfsConfig.cmake.in bfsConfig.cmake @ONLY)
  write_basic_package_version_file(bfsConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
  install(TARGETS bfs EXPORT bfsTargets)
  install(DIRECTORY include/ TYPE INCLUDE)
  install(EXPORT bfsTargets NAMESPACE bfs:: DESTINATION ${package_folder})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/bfsConfig.cmake
                ${CMAKE_CURRENT_BINARY_DIR}/bfsConfigVersion.cmake DESTINATION ${package_folder})
endif()
