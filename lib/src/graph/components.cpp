// Weak components by union-find, in the manner of Afforest (Sutton, Ben-Nun and Barak, IPDPS 2018).
//
// Each node points to a lower one of its component, or to itself, so the order of the threads
// cannot change the root: it is the lowest node. Two arcs of each node already join most of a large
// component, whose other arcs are then never read.

#include "graph/components.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "base/parallel.hpp"
#include "bfs/subgraph.hpp"
#include "graph/csr.hpp"

namespace bfs {
namespace {

class Forest {
 public:
  explicit Forest(NodeId nodes) : up_(nodes) {
    for_each_index(nodes, kNodesPerPiece, [&](NodeId v) { up_[v] = v; });
  }

  /// It halves the way for the next call.
  NodeId root(NodeId v) {
    for (NodeId above = load(v); above != v; above = load(v)) {
      const NodeId next = load(above);
      if (next != above) std::atomic_ref(up_[v]).store(next, std::memory_order_relaxed);
      v = next;
    }
    return v;
  }

  void join(NodeId u, std::span<const NodeId> others) {
    for (NodeId v : others) {
      for (u = root(u), v = root(v); u != v; u = root(u), v = root(v)) {
        NodeId higher = std::max(u, v);
        std::atomic_ref(up_[higher]).compare_exchange_weak(higher, std::min(u, v));
      }
    }
  }

 private:
  NodeId load(NodeId v) { return std::atomic_ref(up_[v]).load(std::memory_order_relaxed); }

  Buffer<NodeId> up_;
};

/// For each node, the lowest node of its component. The graph must not be empty.
std::vector<NodeId> component_roots(const Graph& graph) {
  constexpr std::size_t kFirstArcs = 2;
  constexpr std::size_t kSamples = 64;
  const NodeId nodes = graph.node_count();
  Forest forest(nodes);
  for_each_index(nodes, kNodesPerPiece, [&](NodeId v) {
    forest.join(v, graph.out()[v].first(std::min(kFirstArcs, graph.out()[v].size())));
  });

  std::vector<NodeId> sample(kSamples);
  for (std::size_t i = 0; i < kSamples; ++i)
    sample[i] = forest.root(static_cast<NodeId>(mix(i) % nodes));
  const NodeId large =
      std::ranges::max(sample, {}, [&](NodeId root) { return std::ranges::count(sample, root); });

  // An arc that is skipped at both of its ends lies within the large component.
  for_each_index(nodes, kNodesPerPiece, [&](NodeId v) {
    if (forest.root(v) == forest.root(large)) return;
    forest.join(v, graph.out()[v]);
    if (graph.directed()) forest.join(v, graph.in()[v]);
  });

  std::vector<NodeId> roots(nodes);
  for_each_index(nodes, kNodesPerPiece, [&](NodeId v) { roots[v] = forest.root(v); });
  return roots;
}

/// For the lowest node of each component, how many other nodes that has.
ZeroedArray<NodeId> count_members(std::span<const NodeId> lowest) {
  ZeroedArray<NodeId> others(lowest.size());
  for_each_piece(lowest.size(), kNodesPerPiece, [&](std::size_t first, std::size_t last) {
    NodeId counted = lowest[first];  // a run is added at once, or threads would fight over a count
    NodeId run = 0;
    for (std::size_t v = first; v < last; ++v) {
      if (lowest[v] != counted && lowest[v] != v)
        std::atomic_ref(others[std::exchange(counted, lowest[v])]) += std::exchange(run, 0);
      run += lowest[v] != v ? 1 : 0;
    }
    std::atomic_ref(others[counted]) += run;
  });
  return others;
}

}  // namespace

Components number_components(std::vector<NodeId> lowest) {
  const auto scope = ThreadScope::for_job(lowest.size());
  const ZeroedArray<NodeId> others = count_members(lowest);
  std::vector<NodeId> joined;  // most components are often single nodes, which need no sorting
  for (NodeId v = 0; v < lowest.size(); ++v) {
    if (others[v] != 0) joined.push_back(v);
  }
  std::ranges::stable_sort(joined, std::greater(), [&](NodeId v) { return others[v]; });

  Buffer<NodeId> number(lowest.size());
  auto count = static_cast<NodeId>(joined.size());
  for (NodeId v = 0; v < lowest.size(); ++v) {
    number[v] = count;
    count += static_cast<NodeId>(lowest[v] == v) & static_cast<NodeId>(others[v] == 0);
  }
  std::vector<NodeId> sizes(count, 1);
  for (NodeId i = 0; i < joined.size(); ++i) {
    number[joined[i]] = i;
    sizes[i] += others[joined[i]];
  }
  for_each_index(lowest.size(), kNodesPerPiece,
                 [&](std::size_t v) { lowest[v] = number[lowest[v]]; });
  return {std::move(lowest), std::move(sizes)};
}

Components weak_components(const Graph& graph) {
  if (graph.node_count() == 0) return {};
  const auto scope = threads_for(graph.out());
  return number_components(component_roots(graph));
}

std::vector<NodeId> largest_component(const Graph& graph) {
  const Components components = weak_components(graph);
  std::vector<NodeId> nodes;
  for (NodeId v = 0; v < graph.node_count(); ++v) {
    if (components.of_node[v] == 0) nodes.push_back(v);
  }
  return nodes;
}

}  // namespace bfs
