// The GPU's two methods for betweenness. cpu/brandes.cpp explains the algorithm that they share.

#pragma once

#include "batch/gpu/method.cuh"
#include "batch/gpu/row_pieces.cuh"
#include "batch/scorer.hpp"

namespace bfs::cuda {

/// The sums for each node or each arc. Integers add up alike in any order, so atomics may do it.
struct TallyView {
  Terms* sums;
  Terms* squares;  // null unless they are wanted
  bool of_edges;
  bool with_endpoints;

  __device__ static void add(Terms& to, const Terms& terms) {
    using Word = unsigned long long;
    if (terms.high != 0)
      atomicAdd(reinterpret_cast<Word*>(&to.high), static_cast<Word>(terms.high));
    if (terms.low != 0) atomicAdd(reinterpret_cast<Word*>(&to.low), static_cast<Word>(terms.low));
  }

  /// What one thread has for one node or arc.
  struct Entry {
    __device__ void add(double term) {
      sum.add(term);
      square.add_square(term);
    }

    Terms sum;
    Terms square;
  };

  __device__ void add(std::size_t i, const Entry& entry) const {
    add(sums[i], entry.sum);
    if (squares != nullptr) add(squares[i], entry.square);
  }

  __device__ void add(std::size_t i, double term) const {
    Entry entry;
    entry.add(term);
    add(i, entry);
  }

  /// The whole warp calls this, each lane with a node or kNoNode. Neighboring lanes with the same
  /// node add up their terms first, and the last of them makes the atomics.
  __device__ void add_in_warp(NodeId v, double term) const {
    const unsigned lane = lane_id();
    const unsigned lasts = __ballot_sync(kAllLanes, __shfl_down_sync(kAllLanes, v, 1) != v);
    const unsigned first = kWarpSize - __clz(static_cast<int>(lasts & ((1U << lane) - 1)));
    const auto add_run = [&](Terms* to, Terms terms) {
#pragma unroll
      for (unsigned step = 1; step < kWarpSize; step *= 2) {
        const Terms before{__shfl_up_sync(kAllLanes, terms.high, step),
                           __shfl_up_sync(kAllLanes, terms.low, step)};
        if (lane >= first + step) terms = {terms.high + before.high, terms.low + before.low};
      }
      if (v != kNoNode && (lane + 1 == kWarpSize || (lasts >> lane & 1) != 0)) add(to[v], terms);
    };
    Entry entry;
    entry.add(term);
    add_run(sums, entry.sum);
    if (squares != nullptr) add_run(squares, entry.square);
  }
};

/// Each block takes a source of its own.
class BrandesBlocks {
 public:
  BrandesBlocks(const DeviceCsr& graph, const Setup& setup);

  [[nodiscard]] std::size_t most_sources() const { return sources_.size(); }

  void add(std::span<const NodeId> sources, const TallyView& tally);

 private:
  /// Blocks that take several sources in turn wait less for the last one.
  static constexpr std::size_t kTurns = 16;

  /// Returns the sources whose counts are too large for a Number.
  template <class Number>
  std::vector<NodeId> add_in(std::span<const NodeId> sources, const TallyView& tally);

  const DeviceCsr& graph_;
  unsigned threads_;
  unsigned blocks_;
  DeviceVector<unsigned> places_;
  DeviceVector<NodeId> queues_;
  DeviceVector<unsigned> level_starts_;
  DeviceVector<double> values_;
  DeviceVector<NodeId> sources_;
  DeviceVector<unsigned> next_source_;
};

/// Passes of 32 sources, in which each source has one lane of every warp.
class BrandesLanes {
 public:
  BrandesLanes(const DeviceCsr& graph, const Setup& setup);
  BrandesLanes(const BrandesLanes&) = delete;
  BrandesLanes& operator=(const BrandesLanes&) = delete;
  ~BrandesLanes();

  /// Takes no more sources than it was made for. It returns false, and adds nothing, if a count is
  /// too large for a double. A deadline interrupts it only before it has added anything.
  bool add(const Searches& searches, const TallyView& tally);

 private:
  struct Arrays;
  std::unique_ptr<Arrays> arrays_;
};

}  // namespace bfs::cuda
