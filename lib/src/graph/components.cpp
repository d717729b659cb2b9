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

constexpr std::size_t kNodesAhead = 16;

/// Nodes with close numbers often join the same trees, which one thread should then have to itself.
constexpr std::size_t kNodesPerTask = 4 * kNodesPerPiece;

class Forest {
 public:
  /// Joins each node to its first two neighbors.
  explicit Forest(const Graph& graph) : up_(graph.node_count()) {
    const Rows out = graph.out();
    const NodeId nodes = graph.node_count();
    // A row's first neighbor is its lowest, so most nodes can point there with no atomic.
    Buffer<NodeId> others(nodes);
    for_each_piece(nodes, kNodesPerTask, [&](std::size_t first, std::size_t last) {
      for (auto v = static_cast<NodeId>(first); v < last; ++v) {
        if (v + kNodesAhead < nodes)
          __builtin_prefetch(out.neighbors.data() + out.offsets[v + kNodesAhead]);
        const std::span<const NodeId> row = out[v];
        up_[v] = row.empty() ? v : std::min(v, row[0]);
        others[v] = row.empty() ? v : row[row.size() > 1 && row[0] < v ? 1 : 0];
        up_[v] = up_[up_[v] >= first ? up_[v] : v];
      }
    });
    for_each_index(nodes, kNodesPerTask, [&](NodeId v) {
      if (v + kNodesAhead < nodes) __builtin_prefetch(&up_[others[v + kNodesAhead]]);
      join(v, others[v]);
    });
  }

  /// It shortens the way for the next call.
  NodeId root(NodeId v) {
    NodeId at = load(v);
    NodeId above = load(at);
    if (above == at) return above;
    for (NodeId next = load(above); next != above; next = load(above)) {
      store(at, next);
      at = std::exchange(above, next);
    }
    store(v, above);
    return above;
  }

  void join(NodeId u, NodeId v) {
    for (u = root(u), v = root(v); u != v; u = root(u), v = root(v)) {
      NodeId higher = std::max(u, v);
      std::atomic_ref(up_[higher]).compare_exchange_weak(higher, std::min(u, v));
    }
  }

  void join(NodeId u, std::span<const NodeId> others) {
    for (const NodeId v : others) {
      if (load(u) != load(v)) join(u, v);
    }
  }

 private:
  NodeId load(NodeId v) { return std::atomic_ref(up_[v]).load(std::memory_order_relaxed); }
  void store(NodeId v, NodeId up) { std::atomic_ref(up_[v]).store(up, std::memory_order_relaxed); }

  Buffer<NodeId> up_;
};

/// For each node, the lowest node of its component. The graph must not be empty.
std::vector<NodeId> component_roots(const Graph& graph) {
  constexpr std::size_t kSamples = 64;
  const NodeId nodes = graph.node_count();
  Forest forest(graph);

  std::vector<NodeId> sample(kSamples);
  for (std::size_t i = 0; i < kSamples; ++i)
    sample[i] = forest.root(static_cast<NodeId>(mix(i) % nodes));
  const NodeId large =
      std::ranges::max(sample, {}, [&](NodeId root) { return std::ranges::count(sample, root); });

  // An arc that is skipped at both of its ends lies within the large component.
  for_each_index(nodes, kNodesPerTask, [&](NodeId v) {
    if (forest.root(v) == forest.root(large)) return;
    forest.join(v, graph.out()[v]);
    if (graph.directed()) forest.join(v, graph.in()[v]);
  });

  std::vector<NodeId> roots(nodes);
  for_each_index(nodes, kNodesPerTask, [&](NodeId v) { roots[v] = forest.root(v); });
  return roots;
}

/// For the lowest node of each component, how many other nodes that has.
ZeroedArray<NodeId> count_members(std::span<const NodeId> lowest) {
  ZeroedArray<NodeId> others(lowest.size());
  for_each_piece(lowest.size(), kNodesPerTask, [&](std::size_t first, std::size_t last) {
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
  Buffer<NodeId> roots(lowest.size() + 1);
  NodeId count = 0;
  for (NodeId v = 0; v < lowest.size(); ++v) {
    roots[count] = v;
    count += lowest[v] == v ? 1 : 0;
  }
  roots.resize(count);
  // Most components are often single nodes, which need no sorting.
  const auto others_of = [&](NodeId v) { return others[v]; };
  std::vector<NodeId> joined;
  std::ranges::copy_if(roots, std::back_inserter(joined), others_of);
  std::ranges::sort(joined, {}, [&](NodeId v) { return std::pair(~others[v], v); });
  std::erase_if(roots, others_of);
  roots.insert(roots.begin(), joined.begin(), joined.end());

  std::vector<NodeId> sizes(count);
  NodeId* const number = others.data();
  for (NodeId i = 0; i < count; ++i) sizes[i] = 1 + std::exchange(number[roots[i]], i);
  for_each_index(lowest.size(), kNodesPerTask,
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
