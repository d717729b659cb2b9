// The CPU's top-down level, in which each node of the frontier visits its neighbors.
//
// A top-down level is a chain of cache misses: a node's offsets, its row, each neighbor's visit.
// Each is prefetched for a batch of nodes before the first is used, so that the misses overlap.
//
// In a narrow level threads claim nodes with atomics. In a wide one each mails its edges to the
// threads that own their targets, so a visit stays in one core's cache and needs no atomic.

#include "search/cpu/top_down.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "base/bits.hpp"
#include "base/parallel.hpp"
#include "base/relaxed.hpp"
#include "search/key.hpp"

namespace bfs::cpu {
namespace {

constexpr EdgeCount kParallelEdges = 512;        // fewer do not repay waking the threads
constexpr EdgeCount kTurningEdges = 1 << 16;     // after more, the search may well go bottom-up
constexpr EdgeCount kMailedEdges = 1 << 20;      // fewer mostly claim nodes that are in the cache
constexpr EdgeCount kEdgesPerMailing = 1 << 16;  // from each thread
constexpr unsigned kMostOwners = 64;             // each has a mailbox for every thread
constexpr unsigned kOwnedRunBits = 9;

constexpr std::size_t kBatchEdges = 128;

/// Gives the edge's target this parent if none is better, and says whether the target is new.
/// Unless kIsAlone, other threads may claim the same node.
template <bool kIsAlone>
bool claim(Visit* visits, Edge edge, Depth depth) {
  const Key key = make_key(depth, edge.from);
  if constexpr (kIsAlone) {
    const auto held = std::bit_cast<Key>(visits[edge.to]);
    visits[edge.to] = std::bit_cast<Visit>(std::min(key, held));
    return held == kUnseen;
  } else {
    const std::atomic_ref<Visit> visit(visits[edge.to]);
    Visit held = visit.load(std::memory_order_relaxed);
    while (key < std::bit_cast<Key>(held)) {
      if (visit.compare_exchange_weak(held, {edge.from, depth}, std::memory_order_relaxed)) {
        return !held.reached();
      }
    }
    return false;
  }
}

/// Appends the new nodes. Most claims must lose, so those are found first, and left out.
template <bool kIsAlone>
void claim_batch(Visit* visits, std::span<const Edge> all, Depth depth,
                 std::vector<NodeId>& found) {
  for (std::size_t first = 0; first < all.size(); first += kWordBits) {
    const Edge* const edges = &all[first];
    const std::uint64_t hopeful =
        bits_where(std::min(kWordBits, all.size() - first), [&](std::size_t i) {
          const Visit held = load_relaxed(visits[edges[i].to]);
          return make_key(depth, edges[i].from) < std::bit_cast<Key>(held);
        });
    std::uint64_t is_new = 0;
    for_each_bit(hopeful, [&](std::size_t i) {
      is_new |= static_cast<std::uint64_t>(claim<kIsAlone>(visits, edges[i], depth)) << i;
    });
    for_each_bit(is_new, [&](std::size_t i) { found.push_back(edges[i].to); });
  }
}

/// The same for the edges that list(offer) passes to offer(parent, v).
template <bool kIsAlone, class List>
void claim_listed(Visit* visits, Depth depth, std::vector<NodeId>& found, const List& list) {
  std::array<Edge, kBatchEdges> batch;
  std::size_t size = 0;
  list([&](NodeId parent, NodeId v) {
    __builtin_prefetch(visits + v);
    batch[size++] = {parent, v};
    if (size < batch.size()) return;
    claim_batch<kIsAlone>(visits, batch, depth, found);
    size = 0;
  });
  claim_batch<kIsAlone>(visits, std::span(batch).first(size), depth, found);
}

/// Runs of ids go to the owners in no pattern, so that no shape of frontier falls to one of them.
unsigned owner_of(NodeId v, unsigned owners) {
  constexpr std::uint32_t kGoldenRatio = 0x9E37'79B9;
  return static_cast<unsigned>(std::uint64_t{(v >> kOwnedRunBits) * kGoldenRatio} * owners >> 32);
}

}  // namespace

TopDown::TopDown(const Graph& graph, std::span<Visit> visits, NodeId first_node, NodeId all_nodes)
    : out_(graph.out()),
      first_node_(first_node),
      is_range_(visits.size() < all_nodes),
      dead_end_degree_(graph.directed() || is_range_ ? 0 : 1),
      visits_(visits),
      threads_(thread_count()),
      frontier_(threads_),
      next_(threads_),
      leaving_(threads_) {}

void TopDown::assign(std::span<const NodeId> nodes) {
  next_.share(0).nodes.assign(nodes.begin(), nodes.end());
  next_.share(0).look_up_rows(out_, 0);
  knows_edges_ = true;
  take_next(1);
}

void TopDown::assign_difference(std::span<const std::uint64_t> now,
                                std::span<const std::uint64_t> before) {
  in_parallel(threads_, [&](unsigned worker) {
    Frontier::Share& share = next_.share(worker);
    share.list_difference(now, before, worker, threads_);
    share.look_up_rows(out_, dead_end_degree_);
  });
  knows_edges_ = true;
  take_next(threads_);
}

EdgeCount TopDown::edges() {
  if (!knows_edges_) {
    const auto workers = static_cast<unsigned>(frontier_.shares().size());
    in_parallel(workers, [&](unsigned worker) {
      frontier_.share(worker).look_up_rows(out_, dead_end_degree_);
    });
    frontier_.close(workers);
    knows_edges_ = true;
  }
  return frontier_.edges();
}

void TopDown::advance(Depth depth) {
  if (edges() < kParallelEdges || threads_ == 1 ||
      (edges() < kMailedEdges && !levels_.threads_pay())) {
    claim_directly<true>(depth, 1);
  } else if (edges() < kMailedEdges || is_range_) {
    claim_directly<false>(depth, threads_);
  } else {
    claim_by_mail(depth);
  }
}

std::span<const Edge> TopDown::leaving_edges() {
  std::vector<Edge>& all = leaving_[0].edges;
  for (Mailbox& box : std::span(leaving_).subspan(1)) {
    all.insert(all.end(), box.edges.begin(), box.edges.end());
    box.edges.clear();
  }
  return all;
}

void TopDown::claim_arrived(std::span<const Edge> edges, Depth depth) {
  const unsigned workers = edges.size() < kParallelEdges ? 1 : threads_;
  const auto filled = static_cast<unsigned>(frontier_.shares().size());
  in_parallel(workers, [&](unsigned worker) {
    std::vector<NodeId>& found = frontier_.share(worker).nodes;
    if (worker >= filled) found.clear();
    claim_listed<false>(visits_.data(), depth, found, [&](const auto& offer) {
      const std::size_t last = edges.size() * (worker + 1) / workers;
      for (std::size_t i = edges.size() * worker / workers; i < last; ++i)
        offer(edges[i].from, edges[i].to - first_node_);
    });
  });
  frontier_.close(std::max(workers, filled));
}

void TopDown::copy_nodes(std::vector<NodeId>& nodes) const {
  for (const Frontier::Share& share : frontier_.shares()) {
    nodes.insert(nodes.end(), share.nodes.begin(), share.nodes.end());
  }
}

template <bool kIsAlone>
void TopDown::claim_directly(Depth depth, unsigned workers) {
  // In a range, more nodes are to arrive. A bottom-up level would have no use for the rows.
  const bool looks_up_rows = !is_range_ && frontier_.edges() < kTurningEdges;
  levels_.run(workers, [&](unsigned worker) {
    Frontier::Share& share = next_.share(worker);
    share.nodes.clear();
    const EdgeCount first = frontier_.cut(worker, workers);
    const EdgeCount last = frontier_.cut(worker + 1, workers);
    if (!is_range_) {
      claim_listed<kIsAlone>(visits_.data(), depth, share.nodes, [&](const auto& offer) {
        frontier_.for_each_edge(out_, first, last, offer);
      });
      if (looks_up_rows) share.look_up_rows(out_, dead_end_degree_);
      return;
    }
    std::vector<Edge>& leaving = leaving_[worker].edges;
    leaving.clear();
    claim_listed<kIsAlone>(visits_.data(), depth, share.nodes, [&](const auto& offer) {
      frontier_.for_each_edge(out_, first, last, [&](NodeId own, NodeId v) {
        v - first_node_ < visits_.size() ? offer(first_node_ + own, v - first_node_)
                                         : leaving.push_back({first_node_ + own, v});
      });
    });
  });
  knows_edges_ = looks_up_rows;
  take_next(workers);
}

void TopDown::claim_by_mail(Depth depth) {
  const unsigned owners = std::min(threads_, kMostOwners);
  mail_.resize(std::size_t{threads_} * owners);
  const EdgeCount edges = frontier_.edges();
  const auto each = ceil_div<EdgeCount>(edges, threads_);
  knows_edges_ = false;

  for (EdgeCount sent = 0; sent < each; sent += kEdgesPerMailing) {
    const EdgeCount through = std::min(each, sent + kEdgesPerMailing);
    in_parallel(threads_, [&](unsigned sender) {
      Mailbox* const boxes = &mail_[std::size_t{sender} * owners];
      for (Mailbox& box : std::span(boxes, owners)) box.edges.clear();
      frontier_.for_each_edge(out_, sender * each + sent, sender * each + through,
                              [&](NodeId parent, NodeId v) {
                                boxes[owner_of(v, owners)].edges.push_back({parent, v});
                              });
    });
    in_parallel(threads_, [&](unsigned owner) {
      Frontier::Share& share = next_.share(owner);
      if (sent == 0) share.nodes.clear();
      for (unsigned sender = 0; owner < owners && sender < threads_; ++sender) {
        const std::span<const Edge> box = mail_[std::size_t{sender} * owners + owner].edges;
        for (std::size_t first = 0; first < box.size(); first += kBatchEdges) {
          const auto batch = box.subspan(first, std::min(kBatchEdges, box.size() - first));
          for (const Edge edge : batch) __builtin_prefetch(&visits_[edge.to]);
          claim_batch<true>(visits_.data(), batch, depth, share.nodes);
        }
      }
    });
  }
  take_next(threads_);
}

void TopDown::take_next(unsigned workers) {
  std::swap(frontier_, next_);
  frontier_.close(workers);
}

}  // namespace bfs::cpu
