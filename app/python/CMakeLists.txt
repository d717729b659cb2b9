find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

get_directory_property(our_options COMPILE_OPTIONS)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "") # nanobind's own sources are built here too
set(is_unity_build ${CMAKE_UNITY_BUILD})
set(CMAKE_UNITY_BUILD OFF)
nanobind_add_module(bfs_python STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS)
bfs_add_folders(bfs_python bindings)
target_compile_definitions(bfs_python PRIVATE BFS_VERSION="${PROJECT_VERSION}")
target_compile_options(bfs_python PRIVATE ${our_options})
target_include_directories(bfs_python PRIVATE ${PROJECT_SOURCE_DIR}/lib/src)
target_link_libraries(bfs_python PRIVATE bfs::bfs)
# Other modules in the process bring their own CUDA runtime and libarchive.
target_link_options(bfs_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(bfs_python PROPERTIES OUTPUT_NAME _core UNITY_BUILD ${is_unity_build}
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python/bfs)

if(SKBUILD)
  install(TARGETS bfs_python DESTINATION bfs)
  bfs_notice(nanobind ${NB_DIR}/../nanobind-*.dist-info/licenses/LICENSE ${NB_DIR}/../nanobind-*.dist-info/LICENSE)
  bfs_header_notice(robin_map tsl/robin_map.h ${NB_DIR}/ext/robin_map/include)
endif()
