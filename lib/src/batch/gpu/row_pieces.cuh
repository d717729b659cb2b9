// Rows cut into pieces of bounded length, so that a hub is many warps' work.

#pragma once

#include "gpu/device_vector.cuh"
#include "gpu/rows_view.cuh"
#include "gpu/warp.cuh"

namespace bfs::cuda {

struct Piece {
  NodeId node = kNoNode;
  unsigned length = 0;
  EdgeCount begin = 0;
  bool is_whole_row = true;
};

struct PiecesView {
  RowsView rows;
  NodeId nodes;
  unsigned piece_arcs;
  const uint2* later;  // the node and number of each piece that is not the first of its row
  unsigned later_count;

  /// Calls work(piece) in all lanes of a warp together, each with a piece of a node that is wanted,
  /// or with none. First pieces come first, so that a row's others can build on them.
  template <class Wanted, class Work>
  __device__ void for_each(const Wanted& wanted, const Work& work) const {
    constexpr unsigned kTilesPerWarp = 4;
    constexpr unsigned kTileStep = 4;  // the pull works on four at a time
    const unsigned warp = static_cast<unsigned>(thread_in_grid()) / kWarpSize;
#pragma unroll 1
    for (unsigned part = 0; part < 2; ++part) {
      const unsigned count = part == 0 ? nodes : later_count;
      // Where pieces are few, a warp takes fewer at a time, which evens out their lengths.
      const unsigned tile =
          min(kWarpSize, (count / (warps_in_grid() * kTilesPerWarp * kTileStep) + 1) * kTileStep);
      for (unsigned first = warp * tile; first < count; first += warps_in_grid() * tile) {
        const unsigned i = first + lane_id();
        Piece piece;
        if (lane_id() < tile && i < count) {
          const uint2 place = part == 0 ? uint2{i, 0} : later[i];
          if (wanted(place.x)) piece = piece_of(place.x, place.y);
        }
        if (__any_sync(kAllLanes, piece.node != kNoNode)) work(piece);
      }
    }
  }

  [[nodiscard]] __device__ Piece piece_of(NodeId v, unsigned number) const {
    const EdgeCount begin = rows.begin(v) + EdgeCount{number} * piece_arcs;
    const auto left = static_cast<unsigned>(rows.end(v) - begin);
    return {v, min(left, piece_arcs), begin, number == 0 && left <= piece_arcs};
  }
};

class RowPieces {
 public:
  RowPieces(const Context& context, const DeviceRows& rows, unsigned piece_arcs);

  [[nodiscard]] const PiecesView& view() const { return view_; }

 private:
  DeviceVector<uint2> later_;
  PiecesView view_;
};

}  // namespace bfs::cuda
