// Judges a step's two output files from its inputs alone.

#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "bfs/circuit.hpp"

namespace bfs::app {

enum class FaultKind : std::uint8_t {
  unreadable,
  wrong_count,
  unreachable,
  already_visited,
  repeated,
  lost,
  wrong_output,
  later_parent,  ///< legal in the lab, but not the sequential program's answer
};

struct Fault {
  std::size_t count = 0;
  std::vector<std::string> examples;  ///< the first few
};

/// Empty if the result is right.
using Faults = std::map<FaultKind, Fault>;

/// Of an output file.
struct Length {
  std::uint64_t declared = 0;
  std::uint64_t rows = 0;
  std::uint64_t expected = 0;
};

struct Verdict {
  Faults faults;
  Length outputs;
  Length next_level;
  bool changes_nothing = false;  ///< the outputs are those of input3
};

const char* fault_name(FaultKind kind);

/// Any parent may win a contested node, unless `exact`. The next level may be in any order.
Verdict verify_step(const Circuit& circuit, const std::string& outputs_path,
                    const std::string& next_level_path, bool exact);

}  // namespace bfs::app
