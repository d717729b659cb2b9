#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "bfs/circuit.hpp"
#include "support/files.hpp"

namespace bfs::test {

/// Five nodes. Node 2 has two parents, and the higher-numbered one is first in the frontier.
struct SmallLab {
  std::array<std::string, 4> text{"6\n0\n2\n4\n5\n5\n5\n", "5\n2\n3\n2\n0\n4\n",
                                  "5\n1,0,0,0\n1,1,1,1\n0,4,1,-1\n0,2,1,-1\n0,5,0,-1\n",
                                  "2\n1\n0\n"};
  static constexpr const char* kOutputs = "5\n0\n1\n0\n1\n-1\n";
  static constexpr const char* kNextLevel = "2\n2\n3\n";

  /// As in1 to in4.
  CircuitFiles write(Scratch& folder) const;
};

/// A circuit with contested nodes, hubs, loops, repeated edges and a frontier that is unsorted,
/// repeats nodes or is empty, in proportions that vary with the seed.
Circuit awkward_circuit(std::uint32_t seed);

}  // namespace bfs::test
