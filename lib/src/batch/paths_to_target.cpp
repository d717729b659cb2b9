// Finds the paths from many sources to one target, given one backward search from that target.
//
// That search alone is not enough, since a path must be the chain of lowest parents in its source's
// search. But the chain uses only arcs that lead one step closer to the target, and so does every
// shortest path to a node on it. So the sources search just those arcs, 64 at a time, with a bit
// for each source.

#include "batch/paths_to_target.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/parallel.hpp"
#include "graph/csr.hpp"

namespace bfs {
namespace {

using SourceBits = std::uint64_t;
constexpr std::size_t kSourcesAtOnce = 64;

/// The arcs that lead one step closer to the target.
Csr closer_arcs(const Graph& graph, std::span<const Visit> to_target) {
  Csr closer{{0}, {}};
  closer.offsets.reserve(to_target.size() + 1);
  for (NodeId u = 0; u < to_target.size(); ++u) {
    if (const Depth depth = to_target[u].depth; depth != kUnreached && depth > 0) {
      std::ranges::copy_if(graph.out()[u], std::back_inserter(closer.neighbors),
                           [&](NodeId v) { return to_target[v].depth == depth - 1; });
    }
    closer.offsets.push_back(closer.neighbors.size());
  }
  return closer;
}

class PathTracer {
 public:
  explicit PathTracer(Rows closer)
      : closer_(closer), reached_(closer.offsets.size()), on_path_(closer.offsets.size()) {}

  /// Each path comes with its length, its source, and kNoNode after that. The longest is the first.
  void trace(std::span<std::vector<NodeId>* const> paths) {
    spread(paths);
    // Back from the target, a level at a time. Of the nodes that lead to a path, the lowest joins
    // it.
    std::size_t open = paths.size();
    const NodeId target = nodes_.back();
    on_path_[target] = reached_[target];
    for (std::vector<NodeId>* const path : paths) path->back() = target;
    for (std::size_t steps = 1; steps < paths[0]->size(); ++steps) {
      const auto place = [&](std::size_t i) -> NodeId& {
        return *(paths[i]->end() - 1 - static_cast<std::ptrdiff_t>(steps));
      };
      for (const NodeId u : level(paths[0]->size() - 1 - steps)) {
        SourceBits leading = 0;
        for (const NodeId v : closer_[u]) leading |= on_path_[v];
        for (leading &= reached_[u]; leading != 0; leading &= leading - 1) {
          NodeId& lowest = place(static_cast<std::size_t>(std::countr_zero(leading)));
          lowest = std::min(lowest, u);
        }
      }
      while (paths[open - 1]->size() <= steps) --open;
      for (std::size_t i = 0; i < open; ++i) on_path_[place(i)] |= SourceBits{1} << i;
    }
    for (const NodeId v : nodes_) reached_[v] = on_path_[v] = 0;
  }

 private:
  /// A source joins when the searches have come as close to the target as it is.
  void spread(std::span<std::vector<NodeId>* const> paths) {
    nodes_.clear();
    level_starts_ = {0};
    const auto reach = [&](NodeId v, SourceBits bits) {
      if (reached_[v] == 0) nodes_.push_back(v);
      reached_[v] |= bits;
    };
    for (std::size_t left = paths[0]->size(), joined = 0, head = 0; left > 0; --left) {
      for (; head < level_starts_.back(); ++head) {
        const NodeId u = nodes_[head];
        for (const NodeId v : closer_[u]) reach(v, reached_[u]);
      }
      for (; joined < paths.size() && paths[joined]->size() == left; ++joined)
        reach(paths[joined]->front(), SourceBits{1} << joined);
      level_starts_.push_back(nodes_.size());
    }
  }

  [[nodiscard]] std::span<const NodeId> level(std::size_t i) const {
    return {nodes_.data() + level_starts_[i], nodes_.data() + level_starts_[i + 1]};
  }

  Rows closer_;
  ZeroedArray<SourceBits> reached_;
  ZeroedArray<SourceBits> on_path_;
  std::vector<NodeId> nodes_;  // that were reached, the farthest from the target first
  std::vector<std::size_t> level_starts_;
};

}  // namespace

std::vector<std::vector<NodeId>> paths_to_target(const Graph& graph,
                                                 std::span<const Visit> to_target,
                                                 std::span<const NodeId> sources) {
  const Csr closer = closer_arcs(graph, to_target);
  std::vector<std::vector<NodeId>> paths(sources.size());
  std::vector<std::size_t> order(sources.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t i) { return !to_target[sources[i]].reached(); });
  // Sources with close ids often lie close together, and then search the same arcs.
  std::ranges::sort(order, {}, [&](std::size_t i) { return sources[i]; });

  std::atomic<std::size_t> next = 0;
  in_parallel(order.size() > kSourcesAtOnce ? thread_count() : 1, [&](unsigned /*worker*/) {
    PathTracer tracer(closer.rows());
    for (std::size_t first = 0; (first = next.fetch_add(kSourcesAtOnce)) < order.size();) {
      std::vector<std::vector<NodeId>*> own;
      for (const std::size_t i :
           std::span(order).subspan(first, std::min(kSourcesAtOnce, order.size() - first))) {
        paths[i].assign(to_target[sources[i]].depth + 1, kNoNode);
        paths[i].front() = sources[i];
        own.push_back(&paths[i]);
      }
      std::ranges::sort(own, std::greater(), [](const auto* path) { return path->size(); });
      tracer.trace(own);
    }
  });
  return paths;
}

}  // namespace bfs
