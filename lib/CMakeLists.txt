add_library(bfs STATIC
  src/step.cpp
  src/core/compare.cpp
  src/core/validate.cpp
  src/cpu/sequential_step.cpp
  src/generate/circuits.cpp
  src/io/byte_source.cpp
  src/io/encoding.cpp
  src/io/lab_reader.cpp
  src/io/lab_table.cpp
  src/io/lab_writer.cpp
  src/io/output_file.cpp
  src/io/text_scanner.cpp
)
add_library(bfs::bfs ALIAS bfs)
target_include_directories(bfs PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                               PRIVATE src)
target_link_libraries(bfs PRIVATE $<BUILD_INTERFACE:bfs_fmt>)

# Header-only fmt is compiled anew in every file that includes it, so those files are joined.
get_target_property(uses_fmt bfs SOURCES)
list(FILTER uses_fmt INCLUDE REGEX "src/(core|io)/")
set_source_files_properties(${uses_fmt} PROPERTIES UNITY_GROUP text)
set_target_properties(bfs PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

if(BFS_HAS_CUDA)
  target_sources(bfs PRIVATE
    src/cuda/device_memory.cu
    src/cuda/runtime.cu
    src/cuda/step/balanced.cu
    src/cuda/step/block_queuing.cu
    src/cuda/step/device_circuit.cu
    src/cuda/step/global_queuing.cu
    src/cuda/step/run_step.cu
    src/cuda/step/scan.cu
    src/cuda/step/textbook.cu
  )
  target_compile_options(bfs PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>)
  target_link_libraries(bfs PRIVATE CUDA::cudart_static)
else()
  target_sources(bfs PRIVATE src/cuda/no_cuda.cpp)
endif()
