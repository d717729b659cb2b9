// Judges a step's two output files from its inputs alone.

#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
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

using Column = std::vector<std::int64_t>;

/// An output file as it was written.
struct ResultFile {
  std::uint64_t count = 0;  ///< its first line
  Column rows;
};

/// A file that is absent here could not be read.
struct Verdict {
  Faults faults;
  std::optional<ResultFile> outputs;
  std::optional<ResultFile> next_level;
};

const char* fault_name(FaultKind kind);
const char* gate_name(Gate gate);

/// Any parent may win a contested node, unless `exact`. The next level may be in any order.
Verdict verify_step(const Circuit& circuit, const std::string& outputs_path,
                    const std::string& next_level_path, bool exact);

/// The same for each file's rows alone.
Faults verify_outputs(const Circuit& circuit, const Column& outputs, bool exact);
Faults verify_next_level(const Circuit& circuit, const Column& next_level);

}  // namespace bfs::app
