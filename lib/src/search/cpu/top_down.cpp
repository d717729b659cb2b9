// A top-down level is a chain of cache misses: a node's offsets, its row, each neighbor's visit.
// Each is prefetched for a batch of nodes before the first is used, so that the misses overlap.

#include "search/cpu/top_down.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "base/parallel.hpp"
#include "search/key.hpp"

namespace bfs::cpu {
namespace {

constexpr NodeId kHubDegree = 2048;         // longer rows are split among the threads
constexpr NodeId kEvenDegree = 32;          // up to this, equal row counts are equal work
constexpr EdgeCount kParallelEdges = 1024;  // fewer do not repay waking the threads
constexpr std::size_t kRowsPerPiece = 64;
constexpr std::size_t kLookAhead = 8;

}  // namespace

class TopDown::Claimer {
 public:
  Claimer(Rows out, std::span<Visit> visits, Depth depth, std::vector<NodeId>& found)
      : offsets_(out.offsets.data()), visits_(visits.data()), depth_(depth), found_(found) {}

  void offer(NodeId parent, const NodeId* first, const NodeId* last) {
    for (; first != last; ++first) {
      __builtin_prefetch(visits_ + *first);
      batch_[size_++] = {parent, *first};
      if (size_ == batch_.size()) flush();
    }
  }

  void flush() {
    for (const Edge edge : std::span(batch_).first(size_)) claim(edge);
    size_ = 0;
  }

 private:
  void claim(Edge edge) {
    const std::atomic_ref<Visit> visit(visits_[edge.to]);
    Visit held = visit.load(std::memory_order_relaxed);
    while (make_key(depth_, edge.from) < std::bit_cast<Key>(held)) {
      if (!visit.compare_exchange_weak(held, {edge.from, depth_}, std::memory_order_relaxed)) {
        continue;
      }
      if (!held.reached()) {
        __builtin_prefetch(offsets_ + edge.to);
        found_.push_back(edge.to);
      }
      return;
    }
  }

  const EdgeCount* offsets_;
  Visit* visits_;
  Depth depth_;
  std::vector<NodeId>& found_;
  std::array<Edge, 128> batch_{};
  std::size_t size_ = 0;
};

TopDown::TopDown(Rows out, std::span<Visit> visits)
    : out_(out), visits_(visits), threads_(thread_count()), frontier_(threads_), next_(threads_) {}

void TopDown::assign(std::span<const NodeId> nodes) {
  next_[0].found.assign(nodes.begin(), nodes.end());
  look_up_rows(next_[0]);
  take_next(1);
}

void TopDown::assign_difference(std::span<const std::uint64_t> now,
                                std::span<const std::uint64_t> before) {
  in_parallel(threads_, [&](unsigned worker) {
    Share& share = next_[worker];
    share.found.clear();
    const std::size_t last = now.size() * (worker + 1) / threads_;
    for (std::size_t word = now.size() * worker / threads_; word < last; ++word) {
      for (std::uint64_t bits = now[word] & ~before[word]; bits != 0; bits &= bits - 1) {
        share.found.push_back(static_cast<NodeId>(word * 64) +
                              static_cast<NodeId>(std::countr_zero(bits)));
      }
    }
    look_up_rows(share);
  });
  take_next(threads_);
}

void TopDown::advance(Depth depth) {
  const unsigned workers = edges_ < kParallelEdges ? 1 : threads_;
  std::atomic<std::size_t> next_piece = 0;
  in_parallel(workers, [&](unsigned worker) {
    Share& share = next_[worker];
    share.found.clear();
    Claimer claimer(out_, visits_, depth, share.found);
    const auto cut = [&](std::size_t size, unsigned at) { return size * at / workers; };
    for (const Row& hub : hubs_) {
      claimer.offer(hub.node, hub.neighbors + cut(hub.degree, worker),
                    hub.neighbors + cut(hub.degree, worker + 1));
    }
    if (longest_row_ <= kEvenDegree || row_count_ < workers * kRowsPerPiece) {
      // A thread gets back mostly the nodes that it found, whose data its cache still holds.
      expand_rows(cut(row_count_, worker), cut(row_count_, worker + 1), claimer);
    } else {
      for (std::size_t first = next_piece.fetch_add(kRowsPerPiece); first < row_count_;
           first = next_piece.fetch_add(kRowsPerPiece)) {
        expand_rows(first, first + kRowsPerPiece, claimer);
      }
    }
    claimer.flush();
    look_up_rows(share);
  });
  take_next(workers);
}

void TopDown::copy_nodes(std::vector<NodeId>& nodes) const {
  for (const Share& share : std::span(frontier_).first(lists_.size())) {
    nodes.insert(nodes.end(), share.found.begin(), share.found.end());
  }
}

/// Expands a range of the rows of all lists, taken end to end.
void TopDown::expand_rows(std::size_t first, std::size_t last, Claimer& claimer) const {
  for (const std::span<const Row> rows : lists_) {
    for (std::size_t i = first; i < std::min(last, rows.size()); ++i) {
      if (i + kLookAhead < rows.size()) __builtin_prefetch(rows[i + kLookAhead].neighbors);
      claimer.offer(rows[i].node, rows[i].neighbors, rows[i].neighbors + rows[i].degree);
    }
    if (last <= rows.size()) return;
    first -= std::min(first, rows.size());
    last -= rows.size();
  }
}

void TopDown::look_up_rows(Share& share) const {
  share.rows.clear();
  share.hubs.clear();
  share.edges = 0;
  share.longest_row = 0;
  for (const NodeId node : share.found) {
    const std::span<const NodeId> neighbors = out_[node];
    const Row row{neighbors.data(), static_cast<NodeId>(neighbors.size()), node};
    share.edges += row.degree;
    if (row.degree > kHubDegree) {
      share.hubs.push_back(row);
    } else if (row.degree > 0) {
      if (share.rows.size() < kRowsPerPiece) __builtin_prefetch(row.neighbors);
      share.rows.push_back(row);
      share.longest_row = std::max(share.longest_row, row.degree);
    }
  }
}

void TopDown::take_next(unsigned workers) {
  frontier_.swap(next_);
  lists_.clear();
  hubs_.clear();
  row_count_ = edges_ = longest_row_ = nodes_ = 0;
  for (const Share& share : std::span(frontier_).first(workers)) {
    lists_.emplace_back(share.rows);
    hubs_.insert(hubs_.end(), share.hubs.begin(), share.hubs.end());
    row_count_ += share.rows.size();
    longest_row_ = std::max(longest_row_, share.longest_row);
    nodes_ += static_cast<NodeId>(share.found.size());
    edges_ += share.edges;
  }
}

}  // namespace bfs::cpu
