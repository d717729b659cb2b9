// Weak components by union-find, in the manner of Afforest (Sutton, Ben-Nun and Barak, IPDPS 2018).
//
// Each node points to a lower one of its component, or to itself, so the order of the threads
// cannot change the root: it is the lowest node. Two arcs of each node already join most of a large
// component, whose other arcs are then never read.

#include <algorithm>
#include <atomic>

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
Buffer<NodeId> component_roots(const Graph& graph) {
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

  Buffer<NodeId> roots(nodes);
  for_each_index(nodes, kNodesPerPiece, [&](NodeId v) { roots[v] = forest.root(v); });
  return roots;
}

}  // namespace

std::vector<NodeId> largest_component(const Graph& graph) {
  if (graph.node_count() == 0) return {};
  const auto scope = threads_for(graph.out());
  const Buffer<NodeId> roots = component_roots(graph);
  std::vector<NodeId> sizes(roots.size());
  for (const NodeId root : roots) ++sizes[root];
  const auto largest = static_cast<NodeId>(std::ranges::max_element(sizes) - sizes.begin());
  std::vector<NodeId> nodes;
  nodes.reserve(sizes[largest]);
  for (NodeId v = largest; v < roots.size(); ++v) {
    if (roots[v] == largest) nodes.push_back(v);
  }
  return nodes;
}

}  // namespace bfs
