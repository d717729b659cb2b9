#pragma once

#include <string>

#include "support/files.hpp"

namespace bfs::test {

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

/// Runs a bash command line in `folder`, with the programs under test first on the PATH.
Outcome run(const Scratch& folder, const std::string& command);

/// A prefix for a command line that hides any GPU from it.
inline constexpr const char* kNoGpu = "export CUDA_VISIBLE_DEVICES=; ";

}  // namespace bfs::test
