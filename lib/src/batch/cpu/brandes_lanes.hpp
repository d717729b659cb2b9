#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "batch/pulse.hpp"
#include "batch/scorer.hpp"
#include "bfs/search.hpp"

namespace bfs::cpu {

/// Betweenness from 32 sources in one pass, on one thread. It must not be used after an exception.
class BrandesLanes {
 public:
  static constexpr std::size_t kLanes = Scorer::kLanes;
  static constexpr std::size_t kBytesForNode = 24 * kLanes + 16;

  explicit BrandesLanes(const Graph& graph);

  /// Each source starts at its level in `starts`. It returns false, and adds nothing, if a count is
  /// too large for a double. A deadline interrupts it only before it has added anything.
  bool add(std::span<const NodeId> sources, std::span<const Depth> starts, Tally& tally,
           Pulse& pulse);

 private:
  using Mask = std::uint32_t;  // a bit for each lane
  using Lanes = std::array<double, kLanes>;

  /// The lanes that come to a node at one level.
  struct Arrival {
    NodeId node;
    Mask lanes;
  };

  /// Where a level starts, among the arrivals and among their values.
  struct Level {
    std::size_t arrival;
    std::size_t value;
  };

  void reach(NodeId v, Mask lanes);
  bool count_level(Level level, Pulse& pulse);
  void weigh_level(Level level, std::size_t end, Tally& tally, Pulse& pulse);
  void add_arcs(Arrival arrival, const double* paths, Tally& tally) const;
  void publish(Level level, std::size_t end);
  void clear();

  Graph graph_;
  std::array<NodeId, kLanes> sources_{};
  ZeroedArray<Mask> published_;  // the lanes of a node that hold a value
  ZeroedArray<Mask> arriving_;   // at the next level
  Buffer<Lanes> lanes_;          // counts of paths, and in the sweep weights; otherwise 0
  Buffer<NodeId> reached_;
  Buffer<Arrival> arrivals_;
  Buffer<double> values_;  // one for each lane of each arrival
  std::size_t arrival_count_ = 0;
  std::size_t value_count_ = 0;
  std::vector<Level> levels_;
};

}  // namespace bfs::cpu
