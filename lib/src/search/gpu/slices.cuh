// A small graph, cut into one slice for each block: a run of nodes, and the arcs into them.
// sliced_search.cu explains how it is searched.

#pragma once

#include <memory>

#include "gpu/device_csr.hpp"
#include "gpu/device_vector.cuh"
#include "search/gpu/search_view.cuh"
#include "search/gpu/slice_plan.hpp"

namespace bfs::cuda {

/// In a word of the frontier's bitmap. Its last bit is needed for a tag.
inline constexpr unsigned kNodesInWord = kWarpSize - 1;

/// An arc in 32 bits. Of the arcs into one node, the least comes from the lowest source.
struct PackedArc {
  static constexpr unsigned kTargetShift = 5;
  static constexpr unsigned kWordShift = 18;

  __device__ static unsigned of(unsigned source, unsigned target) {
    return source / kWarpSize << kWordShift | target << kTargetShift | source % kWarpSize;
  }

  // The source's place in the frontier's bitmap, and the target's bit within its slice.
  [[nodiscard]] __device__ unsigned word() const { return bits >> kWordShift; }
  [[nodiscard]] __device__ unsigned bit() const { return bits % kWarpSize; }
  [[nodiscard]] __device__ unsigned target() const {
    return bits % (1U << kWordShift) >> kTargetShift;
  }

  unsigned bits;
};

inline constexpr unsigned kMostFrontierWords = 1U << (32 - PackedArc::kWordShift);

static_assert(kArcsInRound == 4 * kSearchBlockSize);

/// Slices share no word of the bitmap: each begins a new one, though its first node keeps its bit.
__device__ inline unsigned bit_of(NodeId v, unsigned slice) {
  return (v / kNodesInWord + slice) * kWarpSize + v % kNodesInWord;
}

struct Slice {
  NodeId start;
  NodeId end;
  unsigned first_word;
  unsigned bits;

  // These take a bit within the slice. Some bits at its ends, and the last of each word, have no
  // node.
  [[nodiscard]] __device__ NodeId node_of(unsigned bit) const {
    return start / kNodesInWord * kNodesInWord + bit - bit / kWarpSize;
  }
  [[nodiscard]] __device__ bool has_node(unsigned bit) const {
    return bit % kWarpSize < kNodesInWord && node_of(bit) >= start && node_of(bit) < end;
  }
};

struct SlicesView {
  RowsView in;
  const NodeId* starts;  // and the end of the last
  uint4* arcs;
  NodeId* first_nodes;  // of each word of the bitmap
  unsigned count;
  unsigned rounds;
  unsigned words;      // of the bitmap; a multiple of 4
  unsigned most_bits;  // of a slice

  /// This block's.
  [[nodiscard]] __device__ Slice own() const {
    const NodeId start = starts[blockIdx.x];
    const NodeId end = starts[blockIdx.x + 1];
    const unsigned first_word = bit_of(start, blockIdx.x) / kWarpSize;
    const unsigned end_word =
        blockIdx.x + 1 == count ? words : bit_of(end, blockIdx.x + 1) / kWarpSize;
    return {start, end, first_word, (end_word - first_word) * kWarpSize};
  }

  [[nodiscard]] __device__ uint4& own_arcs(unsigned round) const {
    return arcs[(blockIdx.x * rounds + round) * kSearchBlockSize + threadIdx.x];
  }

  [[nodiscard]] std::size_t shared_bytes() const {
    return (std::size_t{words} + most_bits + 2 * most_bits / kWarpSize) * sizeof(unsigned);
  }
};

/// Searches only read it, so any number can share it.
class Slices {
 public:
  /// At most `blocks` of them. Null if the graph is too large, or the card is short of room.
  static std::shared_ptr<const Slices> cut(const Context& context, const DeviceCsr& csr,
                                           unsigned blocks);

  /// `view` lacks only its arrays.
  Slices(const Context& context, const SlicePlan& plan, const SlicesView& view);

  [[nodiscard]] const SlicesView& view() const { return view_; }

 private:
  DeviceVector<NodeId> starts_;
  DeviceVector<uint4> arcs_;
  DeviceVector<NodeId> first_nodes_;
  SlicesView view_;
};

}  // namespace bfs::cuda
