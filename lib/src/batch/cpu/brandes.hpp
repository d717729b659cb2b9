#pragma once

#include <optional>

#include "base/buffer.hpp"
#include "batch/pulse.hpp"
#include "batch/tally.hpp"
#include "batch/wide_number.hpp"
#include "bfs/search.hpp"

namespace bfs::cpu {

/// One source's search and its sweep back, with path counts of this type.
template <class Number>
class BrandesIn {
 public:
  explicit BrandesIn(const Graph& graph);

  /// Says whether every count is within a double's range.
  bool count_paths(NodeId source, Pulse& pulse);
  void sweep_back(Tally& tally, Pulse& pulse);

 private:
  struct State {
    Number value;  // the count of paths, and in the sweep the weight
    Depth depth;
  };

  Graph graph_;
  Buffer<State> states_;
  Buffer<NodeId> queue_;
  std::size_t reached_ = 0;
};

/// Betweenness from one source at a time, on one thread. It must not be used after an exception.
class Brandes {
 public:
  static constexpr std::size_t kBytesForNode = 48;

  explicit Brandes(const Graph& graph) : graph_(graph), plain_(graph) {}

  /// A deadline interrupts it only before it has added anything.
  void add(NodeId source, Tally& tally, Pulse& pulse);

 private:
  Graph graph_;
  BrandesIn<double> plain_;
  std::optional<BrandesIn<WideNumber>> wide_;
  bool was_wide_ = false;  // then the next source probably is too
};

}  // namespace bfs::cpu
