#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bfs/types.hpp"

namespace bfs {

/// In the order of the lab's gate numbers, 0 to 5.
enum class Gate : std::uint8_t { kAnd, kOr, kNand, kNor, kXor, kXnor };

inline constexpr std::int8_t kNoOutput = -1;

/// A two-input gate. Its other input is the output of the node that first reaches it.
struct Node {
  bool visited = false;
  Gate gate = Gate::kAnd;
  bool input = false;
  std::int8_t output = kNoOutput;  ///< 0, 1 or kNoOutput

  friend bool operator==(const Node&, const Node&) = default;
};

/// A directed graph of gates, part of the way through a search.
struct Circuit {
  std::vector<EdgeCount> offsets = {0};  ///< v's row is neighbors[offsets[v] .. offsets[v + 1])
  std::vector<NodeId> neighbors;
  std::vector<Node> nodes;
  std::vector<NodeId> frontier;  ///< visited nodes that have an output; may repeat

  friend bool operator==(const Circuit&, const Circuit&) = default;
};

/// The paths of the lab's input1 to input4.
struct CircuitFiles {
  std::string offsets;
  std::string neighbors;
  std::string nodes;
  std::string frontier;
};

/// Throws InputError, naming the file, the line and the cause.
Circuit read_circuit(const CircuitFiles& files);

}  // namespace bfs
