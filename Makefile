# A thin front for CMake. Options go in CMAKE_FLAGS: make CMAKE_FLAGS=-DBFS_CUDA=OFF

BUILD ?= build
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=
FUZZ_CXX ?= $(shell command -v clang++-22 || echo clang++)
FUZZ_SECONDS ?= 300
LAB_PROGRAMS := sequential global_queuing block_queuing
TESTS := $(BUILD)/bin/bfs_tests
PREFIX ?= /usr/local
PORTABLE ?= OFF
RESULTS ?=
LAB_DATA ?=
REPORT ?= $(BUILD)/report.pdf
# These reach the scripts through the environment, as they were typed.
override GROUP := $(value GROUP)
override MEMBERS := $(value MEMBERS)
export GROUP MEMBERS REPORT_NAME
MAKEFLAGS += --no-print-directory

.PHONY: all configure bfs $(LAB_PROGRAMS) mpi tests demo test test-cpp test-python test-mpi test-gpu sanitize fuzz report chart submission install package wheel clean
.NOTPARALLEL:

all: bfs $(LAB_PROGRAMS)

configure:
	@cmake -S . -B $(BUILD) -DBFS_PORTABLE=$(PORTABLE) $(CMAKE_FLAGS)

bfs: configure
	@cmake --build $(BUILD) --parallel $(JOBS) --target bfs_app
	@cmake -E copy_if_different $(BUILD)/bin/bfs $@

$(LAB_PROGRAMS): bfs
	@ln -sf bfs $@

mpi:
	@$(MAKE) configure CMAKE_FLAGS="$(CMAKE_FLAGS) -DBFS_MPI=ON"
	@cmake --build $(BUILD) --parallel $(JOBS) --target bfs_mpi_app
	@cmake -E copy_if_different $(BUILD)/bin/bfs-mpi bfs-mpi

tests: configure
	@cmake --build $(BUILD) --parallel $(JOBS) --target bfs_tests

demo: all
	@sh app/demo.sh ./bfs $(BUILD)/demo

test: test-cpp test-python $(if $(shell command -v mpicxx >/dev/null && command -v ompi_info),test-mpi)

test-cpp: tests
	$(TESTS)

test-python: configure
	@cmake --build $(BUILD) --parallel $(JOBS) --target bfs_app
	bash tests/python/run.sh $(BUILD) $(JOBS)

test-mpi: mpi
	@cmake --build $(BUILD) --parallel $(JOBS) --target bfs_mpi_tests
	$(BUILD)/bin/bfs_mpi_tests

test-gpu:
	@BFS_REQUIRE_GPU=1 $(MAKE) test

sanitize: tests
	bash tests/sanitize.sh $(TESTS) $(JOBS)

fuzz:
	cmake -S . -B $(BUILD)-fuzz -DCMAKE_CXX_COMPILER=$(FUZZ_CXX) -DBFS_FUZZ=ON -DBFS_SANITIZE=ON \
	  -DBFS_CUDA=OFF -DBFS_TESTS=OFF
	cmake --build $(BUILD)-fuzz --parallel $(JOBS) --target fuzz_auto
	bash tests/fuzz/run.sh $(BUILD)-fuzz/fuzzers $(FUZZ_SECONDS)

install: bfs
	cmake --install $(BUILD) --prefix "$(PREFIX)"

package:
	@$(MAKE) bfs PORTABLE=ON
	cd $(BUILD) && cpack

wheel:
	bash app/python/wheel.sh $(BUILD)

report: $(if $(RESULTS),,bfs)
	@bash docs/report/typeset.sh "$(REPORT)" "$(RESULTS)" "$(LAB_DATA)"

chart:
	bash docs/report/typst.sh docs/results/chart.typ docs/results/chart.svg

submission:
	@bash docs/report/submit.sh --check
	@$(MAKE) report
	@bash docs/report/submit.sh "$(REPORT)"

clean:
	rm -rf $(BUILD) $(BUILD)-fuzz bfs bfs-mpi $(LAB_PROGRAMS)
