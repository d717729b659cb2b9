#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "bfs/graph.hpp"

namespace bfs::cpu {

/// A level's nodes, in a list for each thread that found some. Once their rows have been looked
/// up, their edges are numbered end to end, so that they can be split evenly whatever the degrees.
class Frontier {
 public:
  struct Row {
    EdgeCount origin;    // plus an edge's number in the share, its place among the neighbors
    EdgeCount end_edge;  // the number after its last
    NodeId node;
  };

  /// One thread's part. It has its own cache lines, and keeps its memory.
  struct alignas(128) Share {
    /// Takes a worker's part of the nodes whose bit is set in `now` and not in `before`.
    void list_difference(std::span<const std::uint64_t> now, std::span<const std::uint64_t> before,
                         unsigned worker, unsigned workers);

    /// It leaves out rows of up to `dead_end_degree` edges.
    void look_up_rows(Rows out, EdgeCount dead_end_degree);

    std::vector<NodeId> nodes;
    std::vector<Row> rows;
    EdgeCount edges = 0;
  };

  explicit Frontier(unsigned threads) : shares_(threads) {}

  [[nodiscard]] Share& share(unsigned worker) { return shares_[worker]; }
  [[nodiscard]] std::span<const Share> shares() const { return {shares_.data(), parts_.size()}; }

  /// Adds up the first so many shares, which have been filled.
  void close(unsigned workers);

  [[nodiscard]] NodeId nodes() const { return nodes_; }
  [[nodiscard]] EdgeCount edges() const { return edges_; }

  /// The first edge of a worker's part. If the shares are about even, each worker gets back the
  /// nodes that it found, whose data its cache still holds.
  [[nodiscard]] EdgeCount cut(unsigned worker, unsigned workers) const {
    if (worker >= workers) return edges_;
    return workers == parts_.size() && is_even_ ? parts_[worker].first_edge
                                                : edges_ * worker / workers;
  }

  /// Calls visit(parent, neighbor) for the edges numbered [first, last).
  template <class Visit>
  void for_each_edge(Rows out, EdgeCount first, EdgeCount last, const Visit& visit) const {
    constexpr std::ptrdiff_t kLookAhead = 12;
    const NodeId* const neighbors = out.neighbors.data();
    for (const Part& part : parts_) {
      const EdgeCount stop = std::min(last, part.edges);
      EdgeCount edge = first;
      auto row = first >= stop ? part.rows.end()
                               : std::ranges::upper_bound(part.rows, first, {}, &Row::end_edge);
      for (; edge < stop; ++row) {
        if (part.rows.end() - row > kLookAhead) {
          const Row& ahead = row[kLookAhead];
          const NodeId* const begin = neighbors + (ahead.origin + row[kLookAhead - 1].end_edge);
          const NodeId* const end = neighbors + (ahead.origin + ahead.end_edge);
          __builtin_prefetch(begin);
          __builtin_prefetch(begin + (end - begin) / 2);
          __builtin_prefetch(end - 1);
        }
        const Row own = *row;
        for (; edge < std::min(stop, own.end_edge); ++edge)
          visit(own.node, neighbors[own.origin + edge]);
      }
      if (last <= part.edges) return;
      first -= std::min(first, part.edges);
      last -= part.edges;
    }
  }

 private:
  /// Copied from the shares, so that a thread need not read the cache lines of all others.
  struct Part {
    std::span<const Row> rows;
    EdgeCount first_edge;
    EdgeCount edges;
  };

  std::vector<Share> shares_;
  std::vector<Part> parts_;
  NodeId nodes_ = 0;
  EdgeCount edges_ = 0;
  bool is_even_ = false;
};

}  // namespace bfs::cpu
