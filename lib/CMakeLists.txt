add_library(bfs STATIC
  src/device_choice.cpp
  src/gpu.cpp
  src/launch_shape.cpp
  src/search.cpp
  src/step.cpp
  src/check/grade_cases.cpp
  src/check/verify.cpp
  src/core/buffer.cpp
  src/core/compare.cpp
  src/core/csr.cpp
  src/core/degree_profile.cpp
  src/core/graph.cpp
  src/core/graph_facts.cpp
  src/core/memory_limit.cpp
  src/core/query.cpp
  src/core/simplify.cpp
  src/core/validate.cpp
  src/cpu/bottom_up.cpp
  src/cpu/cpu_engine.cpp
  src/cpu/search_check.cpp
  src/cpu/sequential_step.cpp
  src/cpu/top_down.cpp
  src/generate/circuits.cpp
  src/generate/graphs.cpp
  src/io/byte_source.cpp
  src/io/encoding.cpp
  src/io/fields.cpp
  src/io/graph/delimited_row.cpp
  src/io/graph/detect.cpp
  src/io/graph/dimacs.cpp
  src/io/graph/edge_ids.cpp
  src/io/graph/edge_list.cpp
  src/io/graph/edge_list_doubts.cpp
  src/io/graph/edge_list_layout.cpp
  src/io/graph/graph_writer.cpp
  src/io/graph/ids_file.cpp
  src/io/graph/label_table.cpp
  src/io/graph/matrix_market.cpp
  src/io/graph/metis.cpp
  src/io/graph/read_graph.cpp
  src/io/graph/serialized.cpp
  src/io/graph/text_graph.cpp
  src/io/gzip.cpp
  src/io/lab_reader.cpp
  src/io/lab_table.cpp
  src/io/lab_writer.cpp
  src/io/output_file.cpp
  src/io/text_scanner.cpp
)
add_library(bfs::bfs ALIAS bfs)
target_include_directories(bfs PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
                               PRIVATE internal src)
target_compile_features(bfs INTERFACE cxx_std_20)
set_target_properties(bfs PROPERTIES POSITION_INDEPENDENT_CODE ON)
find_package(OpenMP REQUIRED COMPONENTS CXX)
target_link_libraries(bfs PRIVATE $<BUILD_INTERFACE:bfs_fmt> $<BUILD_INTERFACE:bfs_zlib>
                                  $<INSTALL_INTERFACE:ZLIB::ZLIB> OpenMP::OpenMP_CXX)

# Header-only fmt is compiled anew in every file that includes it, so those files are joined.
get_target_property(uses_fmt bfs SOURCES)
list(FILTER uses_fmt INCLUDE REGEX "src/(core|io)/")
set_source_files_properties(${uses_fmt} PROPERTIES UNITY_GROUP text)
list(FILTER uses_fmt INCLUDE REGEX "src/io/graph/")
set_source_files_properties(${uses_fmt} PROPERTIES UNITY_GROUP graph_formats)
set_target_properties(bfs PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

if(BFS_HAS_CUDA)
  target_sources(bfs PRIVATE
    src/cuda/device_memory.cu
    src/cuda/generate_graph.cu
    src/cuda/inspect_rows.cu
    src/cuda/runtime.cu
    src/cuda/search/device_graph.cu
    src/cuda/search/gates.cu
    src/cuda/search/gpu_engine.cu
    src/cuda/search/search_kernel.cu
    src/cuda/step/balanced.cu
    src/cuda/step/block_queuing.cu
    src/cuda/step/device_circuit.cu
    src/cuda/step/global_queuing.cu
    src/cuda/step/run_step.cu
    src/cuda/step/scan.cu
    src/cuda/step/steppers.cu
    src/cuda/step/textbook.cu
  )
  target_compile_options(bfs PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>)
  target_link_libraries(bfs PRIVATE CUDA::cudart_static)
else()
  target_sources(bfs PRIVATE src/cuda/no_cuda.cpp)
endif()

if(PROJECT_IS_TOP_LEVEL)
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
