#include "search/cpu/frontier.hpp"

#include "base/bits.hpp"

namespace bfs::cpu {

void Frontier::Share::list_difference(std::span<const std::uint64_t> now,
                                      std::span<const std::uint64_t> before, unsigned worker,
                                      unsigned workers) {
  nodes.clear();
  const std::size_t last = now.size() * (worker + 1) / workers;
  for (std::size_t word = now.size() * worker / workers; word < last; ++word) {
    for_each_bit(now[word] & ~before[word],
                 [&](std::size_t bit) { nodes.push_back(static_cast<NodeId>(word * 64 + bit)); });
  }
}

void Frontier::Share::look_up_rows(Rows out, EdgeCount dead_end_degree) {
  constexpr std::size_t kLookAhead = 24;
  constexpr std::size_t kFirstRows = 128;  // the next level starts with these
  rows.clear();
  for (std::size_t i = 0; i < std::min(kLookAhead, nodes.size()); ++i)
    __builtin_prefetch(&out.offsets[nodes[i]]);
  EdgeCount total = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (i + kLookAhead < nodes.size()) __builtin_prefetch(&out.offsets[nodes[i + kLookAhead]]);
    const EdgeCount begin = out.offsets[nodes[i]];
    const EdgeCount degree = out.offsets[nodes[i] + 1] - begin;
    if (degree <= dead_end_degree) continue;
    if (i < kFirstRows) __builtin_prefetch(&out.neighbors[begin]);
    rows.push_back({begin - total, total + degree, nodes[i]});
    total += degree;
  }
  edges = total;
}

void Frontier::close(unsigned workers) {
  constexpr EdgeCount kFewEdges = 32;
  parts_.clear();
  edges_ = nodes_ = 0;
  EdgeCount most = 0;
  for (const Share& share : std::span(shares_).first(workers)) {
    parts_.push_back({share.rows, edges_, share.edges});
    nodes_ += static_cast<NodeId>(share.nodes.size());
    edges_ += share.edges;
    most = std::max(most, share.edges);
  }
  const EdgeCount mean = edges_ / workers;
  is_even_ = most <= mean + mean / 8 + kFewEdges;
}

}  // namespace bfs::cpu
