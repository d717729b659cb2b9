// How every GPU strategy gives the sequential program's answer.
//
// A node's state is one word: a rank above an output bit. Nodes visited before the step have rank
// 0, and unvisited ones have all bits set. A parent claims a neighbor with atomicMin of its own
// rank (its place in the sequential order, from 1) and the output that it would cause. The
// earliest parent's word is the one that stays, whichever thread came first, and exactly one
// thread sees "unvisited" come back: that one enqueues the node.

#pragma once

#include "graph/gates.hpp"

namespace bfs::cuda {

inline constexpr unsigned kUnvisited = 0xFFFF'FFFF;

__device__ inline unsigned make_word(unsigned rank, unsigned output) { return rank << 1 | output; }
__device__ inline unsigned rank_of(unsigned word) { return word >> 1; }
__device__ inline unsigned output_of(unsigned word) { return word & 1; }

/// The queue that all threads share.
struct GlobalQueue {
  NodeId* nodes;
  unsigned* size;

  __device__ void push(NodeId node) const { nodes[atomicAdd(size, 1)] = node; }
};

/// What a kernel sees of a DeviceCircuit.
struct CircuitView {
  const EdgeCount* offsets;
  const NodeId* neighbors;
  const unsigned* responses;  // two bits a node, so that the table stays in the cache
  const NodeId* frontier;
  unsigned* words;
  GlobalQueue next_level;
  NodeId node_count;
  unsigned frontier_size;

  /// A frontier node's rank and output. Its own word never changes: no claim is below rank 0.
  [[nodiscard]] __device__ unsigned bid_of(unsigned position, NodeId parent) const {
    return make_word(position + 1, output_of(words[parent]));
  }

  /// True for the one thread that finds `node` unvisited.
  [[nodiscard]] __device__ bool claim(NodeId node, unsigned bid) const {
    const unsigned table = __ldg(responses + node / kResponsesPerWord);
    const unsigned output = table >> (node % kResponsesPerWord * 2 + output_of(bid)) & 1;
    return atomicMin(words + node, make_word(rank_of(bid), output)) == kUnvisited;
  }
};

}  // namespace bfs::cuda
