// Weak components by union-find, in the manner of Afforest (Sutton, Ben-Nun and Barak, IPDPS 2018).
//
// Each node points to a lower one of its component, or to itself, so the order of the threads
// cannot change the root: it is the lowest node. Two arcs of each node already join most of a large
// component, whose other arcs are then never read.

#include "graph/components.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "base/bits.hpp"
#include "base/pages.hpp"
#include "base/parallel.hpp"
#include "base/relaxed.hpp"
#include "bfs/subgraph.hpp"
#include "graph/csr.hpp"

namespace bfs {
namespace {

constexpr std::size_t kNodesAhead = 16;

/// Nodes with close numbers often join the same trees, which one thread should then have to itself.
constexpr std::size_t kNodesPerTask = 4 * kNodesPerPiece;
constexpr std::size_t kTasksPerWave = 8;  // for each thread

class Forest {
 public:
  explicit Forest(std::span<NodeId> up) : up_(up.data()) {}

  /// Joins each node to its first two neighbors if they are lower, so that an edge is joined once.
  /// It goes through the nodes in waves, so that a short array can hold the second neighbors.
  void plant(Rows out, NodeId nodes) {
    Buffer<NodeId> seconds(
        std::min<std::size_t>(nodes, kTasksPerWave * kNodesPerTask * thread_count()));
    for (NodeId start = 0; start < nodes; start += static_cast<NodeId>(seconds.size())) {
      const NodeId count = std::min(static_cast<NodeId>(seconds.size()), nodes - start);
      // A row's first neighbor is its lowest, so a node can point there with no atomic.
      for_each_piece(count, kNodesPerTask, [&](std::size_t first, std::size_t last) {
        for (auto v = static_cast<NodeId>(start + first); v < start + last; ++v) {
          if (v + kNodesAhead < nodes)
            __builtin_prefetch(out.neighbors.data() + out.offsets[v + kNodesAhead]);
          const std::span<const NodeId> row = out[v];
          up_[v] = row.empty() ? v : std::min(v, row[0]);
          seconds[v - start] = row.size() > 1 ? std::min(v, row[1]) : v;
          up_[v] = up_[up_[v] >= start + first ? up_[v] : v];
        }
      });
      for_each_index(count, kNodesPerTask, [&](NodeId i) {
        if (i + kNodesAhead < count) __builtin_prefetch(&up_[seconds[i + kNodesAhead]]);
        if (seconds[i] != start + i) join(start + i, seconds[i]);
      });
    }
  }

  /// Points each node at its parent's parent. Parents are lower and so mostly done already, which
  /// leaves nearly every node at its root. No join may run meanwhile.
  void flatten(NodeId nodes) {
    for_each_index(nodes, kNodesPerTask, [this](NodeId v) { store(v, load(load(v))); });
  }

  /// Joins the nodes outside the tree of `large` to all their neighbors. An arc that is skipped at
  /// both of its ends lies within that tree.
  void join_outside(NodeId large, const Graph& graph) {
    const Rows out = graph.out();
    const Rows in = graph.in();
    const bool is_directed = graph.directed();
    for_each_piece(graph.node_count(), kNodesPerTask, [&](std::size_t first, std::size_t last) {
      for (std::size_t start = first; start < last; start += kWordBits) {
        // Most of that tree is within two steps of its root, which needs no branch to see.
        const NodeId top = root(large);
        const std::size_t count = std::min(kWordBits, last - start);
        const auto is_unsure = [&](std::size_t i) {
          return load(load(static_cast<NodeId>(start + i))) != top;
        };
        const auto has_arcs = [&](std::size_t i) {
          return out.offsets[start + i] != out.offsets[start + i + 1];
        };
        std::uint64_t bits = bits_where(count, is_unsure);
        if (bits != 0 && !is_directed) bits &= bits_where(count, has_arcs);
        for_each_bit(bits, [&](std::size_t i) {
          __builtin_prefetch(out.neighbors.data() + out.offsets[start + i]);
        });
        for_each_bit(bits, [&](std::size_t i) {
          const auto v = static_cast<NodeId>(start + i);
          if (root(v) == root(large)) return;
          join(v, out[v]);
          if (is_directed) join(v, in[v]);
        });
      }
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
  NodeId load(NodeId v) { return load_relaxed(up_[v]); }
  void store(NodeId v, NodeId up) { store_relaxed(up_[v], up); }

  NodeId* up_;
};

}  // namespace

Components weak_components(const Graph& graph) {
  constexpr std::size_t kSamples = 64;
  const NodeId nodes = graph.node_count();
  if (nodes == 0) return {};
  const auto scope = threads_for(graph.out());
  std::vector<NodeId> up = large_vector<NodeId>(nodes);
  Forest forest(up);
  forest.plant(graph.out(), nodes);
  forest.flatten(nodes);

  std::vector<NodeId> sample(kSamples);
  for (std::size_t i = 0; i < kSamples; ++i)
    sample[i] = forest.root(static_cast<NodeId>(mix(i) % nodes));
  const NodeId large =
      std::ranges::max(sample, {}, [&](NodeId root) { return std::ranges::count(sample, root); });

  forest.join_outside(large, graph);
  return number_components(std::move(up));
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
