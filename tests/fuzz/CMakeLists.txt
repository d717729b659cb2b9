add_executable(fuzz_auto fuzz_parser.cpp ../../app/route/grid_map.cpp ../../app/route/png_file.cpp)
set_target_properties(fuzz_auto PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzzers)
target_include_directories(fuzz_auto PRIVATE ../../app ../../lib/src)
target_link_libraries(fuzz_auto PRIVATE bfs::bfs bfs_fmt bfs_png)
target_link_options(fuzz_auto PRIVATE -fsanitize=fuzzer)
foreach(parser columns dimacs edges ids lab map metis mtx pairs sg sources)
  add_custom_command(TARGET fuzz_auto POST_BUILD COMMAND ${CMAKE_COMMAND} -E create_symlink
                     fuzz_auto $<TARGET_FILE_DIR:fuzz_auto>/fuzz_${parser})
endforeach()
