#pragma once

#include <algorithm>
#include <cstdio>
#include <exception>

#include "io/lab_files.hpp"

namespace bfs::test {

/// Runs step(mistake, circuit) for the command line MISTAKE FILES.
template <class Step>
int run_lab_program(int argc, char** argv, const Step& step) {
  if (argc != 8) return 2;
  try {
    OutputFile outputs(argv[6]);
    OutputFile next_level(argv[7]);
    write_step_result(step(argv[1], read_circuit({argv[2], argv[3], argv[4], argv[5]})), outputs,
                      next_level);
    return 0;
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
  }
}

}  // namespace bfs::test
