// Every array that a search has on the GPU. With DeviceVector these lists allocate, and with
// ByteCount they only add up, so the memory that a search needs is known without a card.

#pragma once

#include <algorithm>
#include <cstddef>

#include "base/arithmetic.hpp"
#include "gpu/context.hpp"
#include "graph/gates.hpp"
#include "search/gpu/planner.hpp"
#include "search/key.hpp"

namespace bfs::cuda {

/// Sweeps read this many bitmap words, and their nodes, at a time. Arrays are padded to suit.
inline constexpr unsigned kSweepWords = 8;
inline constexpr unsigned kSweepNodes = kSweepWords * kWarpSize;

/// How far ahead of a warp its heads are fetched into the cache. That array is padded to suit.
inline constexpr unsigned kHeadsAhead = 80;

inline constexpr unsigned kPhaseRecords = 64;

constexpr NodeId padded_nodes(NodeId nodes) {
  return ceil_div(std::max<NodeId>(nodes, 1), kSweepNodes) * kSweepNodes;
}
constexpr unsigned bitmap_words(NodeId nodes) { return padded_nodes(nodes) / kWarpSize; }

/// What the blocks add up during one move.
struct LevelTally {
  std::uint64_t meeting;  // barrier.cuh explains it
  PackedSize listed;
  Depth inexact;  // the complement of MoveOutcome::exact_depth, so that a clear tally is all zeros
};

/// Used in turn. While one is filled, slow blocks may still read the last, the next is ready, and
/// the fourth is cleared.
inline constexpr unsigned kTallies = 4;

struct PhaseRecord {
  long long start_clock;
  Depth depth;
  Move move;
};

struct alignas(16) HeadBytes {
  std::uint64_t halves[2];
};

/// What all searches of a graph share. GraphView explains them.
template <template <class> class Array>
struct IndexArrays {
  template <class Memory>
  IndexArrays(Memory& memory, NodeId nodes, NodeId enterable_nodes)
      : enterable(memory, bitmap_words(nodes)),
        leading_on(memory, bitmap_words(nodes)),
        first_head(memory, bitmap_words(nodes)),
        heads(memory, std::size_t{enterable_nodes} + kHeadsAhead),
        long_heads(memory, bitmap_words(nodes)),
        last_group(memory, 4) {}

  Array<unsigned> enterable;
  Array<unsigned> leading_on;
  Array<unsigned> first_head;
  Array<HeadBytes> heads;
  Array<unsigned> long_heads;
  Array<NodeId> last_group;
};

/// One search's own. SearchView explains them.
template <template <class> class Array>
struct SearchArrays {
  template <class Memory>
  SearchArrays(Memory& memory, NodeId nodes, NodeId window_nodes)
      : keys(memory, padded_nodes(nodes)),
        listed_nodes(memory, nodes),  // no node is listed twice in a search
        listed_edges(memory, nodes),
        bitmaps(memory, std::size_t{2} * bitmap_words(nodes)),
        claims(memory, window_nodes),
        blocked(memory, bitmap_words(nodes)),
        responses(memory, padded_nodes(nodes) / kResponsesPerWord),
        tallies(memory, kTallies),
        next_turn(memory, 1),
        records(memory, kPhaseRecords) {}

  Array<Key> keys;
  Array<NodeId> listed_nodes;
  Array<EdgeCount> listed_edges;
  Array<unsigned> bitmaps;
  Array<NodeId> claims;
  Array<unsigned> blocked;
  Array<unsigned> responses;
  Array<LevelTally> tallies;
  Array<unsigned> next_turn;
  Array<PhaseRecord> records;
};

template <class T>
struct ByteCount {
  ByteCount(std::size_t& total, std::size_t size) { total += size * sizeof(T); }
};

/// The most that one search takes, beside the CSR and the index.
inline std::size_t own_search_bytes(NodeId nodes) {
  std::size_t bytes = 0;
  const SearchArrays<ByteCount> search(bytes, nodes, padded_nodes(nodes));
  return bytes;
}

/// One search and the index, second heads aside.
inline std::size_t search_bytes(NodeId nodes, NodeId enterable_nodes) {
  std::size_t bytes = own_search_bytes(nodes);
  const IndexArrays<ByteCount> index(bytes, nodes, enterable_nodes);
  return bytes;
}
inline std::size_t search_bytes(NodeId nodes) { return search_bytes(nodes, nodes); }

/// The same with a circuit's outputs, and the scratch memory that preparing takes.
inline std::size_t least_room(NodeId nodes, NodeId enterable_nodes) {
  constexpr std::size_t kScratchBytes = 12 << 10;
  return search_bytes(nodes, enterable_nodes) + nodes + kScratchBytes;
}

}  // namespace bfs::cuda
