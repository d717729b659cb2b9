#pragma once

#include "base/host_device.hpp"
#include "bfs/circuit.hpp"

namespace bfs {

inline constexpr int kGateCount = 6;

BFS_HOST_DEVICE constexpr bool is_valid(const Node& node) {
  return static_cast<int>(node.gate) < kGateCount && node.output >= kNoOutput && node.output <= 1;
}

BFS_HOST_DEVICE constexpr bool evaluate(Gate gate, bool a, bool b) {
  // Four bits a gate, AND lowest; bit 2a + b is the output. A lookup does not branch on the gate.
  constexpr unsigned kTruthTables = 0b1001'0110'0001'0111'1110'1000;
  const unsigned row = 4 * static_cast<unsigned>(gate) + (a ? 2 : 0) + (b ? 1 : 0);
  return (kTruthTables >> row & 1) != 0;
}

/// A node's gate and constant input folded into two bits: bit p is its output when its parent's
/// output is p.
BFS_HOST_DEVICE constexpr unsigned response(const Node& node) {
  return (evaluate(node.gate, false, node.input) ? 1U : 0U) |
         (evaluate(node.gate, true, node.input) ? 2U : 0U);
}

inline constexpr unsigned kResponsesPerWord = 16;

}  // namespace bfs
