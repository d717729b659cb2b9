add_library(bfs STATIC
  src/base/buffer.cpp
  src/base/escape.cpp
  src/base/integers.cpp
  src/base/limits.cpp
  src/base/team.cpp
  src/base/threads.cpp
  src/batch/batch.cpp
  src/batch/costs.cpp
  src/batch/cpu/cpu_batch.cpp
  src/batch/cpu/pull.cpp
  src/batch/cpu/queue_search.cpp
  src/batch/cpu/shared_pass.cpp
  src/batch/cpu/two_ended.cpp
  src/batch/diameter.cpp
  src/batch/distances.cpp
  src/batch/host_bounds.cpp
  src/batch/nearby.cpp
  src/batch/pairs.cpp
  src/batch/resident.cpp
  src/batch/runner.cpp
  src/batch/sort_lists.cpp
  src/batch/survey.cpp
  src/batch/whole_searches.cpp
  src/gpu/device_graph.cpp
  src/graph/csr.cpp
  src/graph/degree_profile.cpp
  src/graph/generate.cpp
  src/graph/graph.cpp
  src/graph/graph_facts.cpp
  src/graph/label_table.cpp
  src/graph/simplify.cpp
  src/graph/validate.cpp
  src/io/archive.cpp
  src/io/byte_source.cpp
  src/io/compressor.cpp
  src/io/encoding.cpp
  src/io/graph/archive_members.cpp
  src/io/graph/delimited_row.cpp
  src/io/graph/detect.cpp
  src/io/graph/dimacs.cpp
  src/io/graph/edge_ids.cpp
  src/io/graph/edge_list.cpp
  src/io/graph/edge_list_layout.cpp
  src/io/graph/file_endings.cpp
  src/io/graph/foreign_formats.cpp
  src/io/graph/graph_writer.cpp
  src/io/graph/ids_file.cpp
  src/io/graph/matrix_market.cpp
  src/io/graph/metis.cpp
  src/io/graph/name_table.cpp
  src/io/graph/node_lists.cpp
  src/io/graph/read_graph.cpp
  src/io/graph/result_tables.cpp
  src/io/graph/serialized.cpp
  src/io/graph/side_files.cpp
  src/io/graph/table_evidence.cpp
  src/io/graph/table_heading.cpp
  src/io/graph/text_graph.cpp
  src/io/gzip_checksum.cpp
  src/io/lab_reader.cpp
  src/io/lab_table.cpp
  src/io/lab_writer.cpp
  src/io/output_file.cpp
  src/io/read_ahead.cpp
  src/io/text_scanner.cpp
  src/io/text_writer.cpp
  src/search/cpu/bottom_up.cpp
  src/search/cpu/cpu_engine.cpp
  src/search/cpu/frontier.cpp
  src/search/cpu/top_down.cpp
  src/search/query.cpp
  src/search/search.cpp
  src/step/launch_shape.cpp
  src/step/sequential_step.cpp
  src/step/step.cpp
)
add_library(bfs::bfs ALIAS bfs)
target_include_directories(bfs PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
                               PRIVATE src)
target_compile_features(bfs INTERFACE cxx_std_20)
set_target_properties(bfs PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(bfs PRIVATE $<BUILD_INTERFACE:bfs_fmt> $<BUILD_INTERFACE:bfs_archive>
                                  Threads::Threads)
target_compile_options(bfs PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fopenmp-simd>)
foreach(library IN LISTS BFS_ARCHIVE_INSTALLED)
  target_link_libraries(bfs PRIVATE $<INSTALL_INTERFACE:${library}>)
endforeach()

if(BFS_HAS_CUDA)
  target_sources(bfs PRIVATE
    src/batch/gpu/device_bounds.cu
    src/batch/gpu/gpu_batch.cu
    src/batch/gpu/one_by_one.cu
    src/batch/gpu/pull_masks.cu
    src/batch/gpu/row_pieces.cu
    src/batch/gpu/shared_pass.cu
    src/batch/gpu/side_by_side.cu
    src/batch/gpu/two_ended.cu
    src/gpu/build_rows.cu
    src/gpu/context.cu
    src/gpu/device_csr.cu
    src/gpu/inspect_rows.cu
    src/gpu/runtime.cu
    src/gpu/send.cu
    src/gpu/transfer.cu
    src/gpu/upload_csr.cu
    src/search/gpu/device_search.cu
    src/search/gpu/gates.cu
    src/search/gpu/gpu_engine.cu
    src/search/gpu/gpu_searcher.cu
    src/search/gpu/head_index.cu
    src/search/gpu/search_kernel.cu
    src/step/balanced.cu
    src/step/block_queuing.cu
    src/step/device_circuit.cu
    src/step/global_queuing.cu
    src/step/gpu_step.cu
    src/step/gpu_stepper.cu
    src/step/scan.cu
  )
  target_compile_options(bfs PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>)
  target_link_libraries(bfs PRIVATE CUDA::cudart_static)
else()
  target_sources(bfs PRIVATE src/batch/gpu/no_cuda.cpp src/gpu/no_cuda.cpp
                             src/search/gpu/no_cuda.cpp src/step/no_cuda.cpp)
endif()

bfs_join(bfs cuda.cu "src/(gpu|step|search)/.*cu$")
bfs_join(bfs batch.cu "src/batch/.*cu$")
bfs_join(bfs batch.cpp "src/batch/[^/]*cpp$")
bfs_join(bfs basics.cpp "src/(base|graph|io|gpu|step|search)/[^/]*cpp$")
bfs_join(bfs formats.cpp "src/io/graph/")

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
