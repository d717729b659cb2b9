// The inner loop of brandes_lanes.cu: for each lane, the sum of the published values along a row.
//
// Most neighbors hold no value that is wanted. So the warp first tests many arcs at once, a lane to
// an arc, and lists those that do. Then it adds up the listed ones, a lane to a source.

#pragma once

#include "batch/gpu/lanes_view.cuh"

namespace bfs::cuda {

inline constexpr unsigned kValuesInFlight = 8;

/// The neighbors, among a batch of arcs, that hold values in the lanes which their row wants.
struct alignas(16) Holders {
  static constexpr unsigned kMost = kLoadsInFlight * kWarpSize;

  uint2 lanes_and_nodes[kMost];
  std::uint8_t owners[kMost];  // the lanes that brought their rows

  /// Lists them in the order of the arcs, padded to whole groups, and returns how many there are.
  __device__ unsigned list(const unsigned* published, const unsigned* tags, const NodeId* nodes,
                           unsigned wanted, unsigned lane) {
    unsigned lanes[kLoadsInFlight];
#pragma unroll
    for (unsigned k = 0; k < kLoadsInFlight; ++k)
      lanes[k] = nodes[k] == kNoNode ? 0 : published[nodes[k]];
    unsigned count = 0;
#pragma unroll
    for (unsigned k = 0; k < kLoadsInFlight; ++k) {
      const unsigned owner = nodes[k] == kNoNode ? 0 : tags[k];
      const unsigned held = lanes[k] & from_lane(wanted, owner);
      const unsigned finders = __ballot_sync(kAllLanes, held != 0);
      if (held != 0) {
        const unsigned at = count + count_bits(finders & ((1U << lane) - 1));
        lanes_and_nodes[at] = {held, nodes[k]};
        owners[at] = static_cast<std::uint8_t>(owner);
      }
      count += count_bits(finders);
    }
    __syncwarp();
    if (count + lane < ceil_div(count, kValuesInFlight) * kValuesInFlight) {
      lanes_and_nodes[count + lane] = {0, 0};
      owners[count + lane] = owners[count - 1];
    }
    __syncwarp();
    return count;
  }
};

/// Each lane brings a piece, and a place for its 32 sums. The warp sums the pieces one after the
/// other. Returns the lanes in which this lane's piece has a sum.
__device__ inline unsigned sum_pieces(const LanesView& pass, const RowsView& rows,
                                      const Piece& piece, unsigned wanted, double* results) {
  __shared__ Holders all_holders[kBlockSize / kWarpSize];
  Holders& holders = all_holders[threadIdx.x / kWarpSize];
  const unsigned lane = lane_id();
  const unsigned lane_bit = 1U << lane;
  const double* const values = pass.values + lane;
  unsigned own_lanes = 0;
  unsigned owner = 0;
  double sum = 0;
  const auto end_piece = [&] {
    const unsigned lanes = __ballot_sync(kAllLanes, sum != 0);
    const auto address = from_lane(reinterpret_cast<std::uintptr_t>(results), owner);
    if (sum != 0)
      reinterpret_cast<double*>(address)[lane] = sum;  // NOLINT(performance-no-int-to-ptr)
    if (is_large(sum)) pass.state->overflows = true;
    if (lane == owner) own_lanes = lanes;
    sum = 0;
  };
  const auto add_group = [&](unsigned first) {
    double terms[kValuesInFlight];
#pragma unroll
    for (unsigned k = 0; k < kValuesInFlight; ++k) {
      const uint2 holder = holders.lanes_and_nodes[first + k];
      terms[k] = (holder.x & lane_bit) != 0 ? values[std::size_t{holder.y} * kWarpSize] : 0;
    }
    if (holders.owners[first + kValuesInFlight - 1] == owner) {  // as is usual in a long row
#pragma unroll
      for (const double term : terms) sum += term;
      return;
    }
#pragma unroll
    for (unsigned k = 0; k < kValuesInFlight; ++k) {
      const unsigned next_owner = holders.owners[first + k];
      if (next_owner != owner) end_piece();
      owner = next_owner;
      sum += terms[k];
    }
  };
  for_each_edge_batch_in_warp(rows.neighbors, {piece.begin, piece.length, lane},
                              [&](const unsigned* tags, const NodeId* nodes) {
                                const unsigned count =
                                    holders.list(pass.published, tags, nodes, wanted, lane);
                                for (unsigned first = 0; first < count; first += kValuesInFlight)
                                  add_group(first);
                                __syncwarp();
                              });
  end_piece();
  return own_lanes;
}

/// The same, into the piece's slot, or else into `whole_row_results` if it is a whole row.
__device__ inline unsigned sum_pieces_of(const LanesView& pass, const RowsView& rows,
                                         const Piece& piece, unsigned wanted,
                                         double* whole_row_results) {
  const bool is_none = piece.node == kNoNode;
  const std::size_t slot = is_none ? 0 : pass.slot(piece.node, rows.begin(piece.node), piece.begin);
  double* const results = piece.is_whole_row ? whole_row_results : pass.sums;
  const unsigned lanes = sum_pieces(pass, rows, piece, wanted, results + slot * kWarpSize);
  if (!is_none) pass.summed[slot] = lanes;
  return lanes;
}

}  // namespace bfs::cuda
