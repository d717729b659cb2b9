# Builds the lab's three programs, which are links to bfs.

.PHONY: all
all:
	cmake -S . -B build -DBFS_TESTS=OFF $(CMAKE_FLAGS)
	cmake --build build --parallel $(shell nproc) --target bfs_app
	cp -P $(addprefix build/bin/,bfs sequential global_queuing block_queuing) .
