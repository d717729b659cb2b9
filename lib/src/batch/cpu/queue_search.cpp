#include "batch/cpu/queue_search.hpp"

#include "graph/csr.hpp"

namespace bfs::cpu {

QueueSearch::QueueSearch(Rows out)
    : out_(out),
      is_reached_(out.offsets.size()),
      queue_(out.offsets.size()),
      depths_(out.offsets.size()) {}

/// Calls visit(depth, nodes) for each level.
template <class Visit>
void QueueSearch::for_each_level(NodeId source, Depth max_depth, const Visit& visit) {
  constexpr std::size_t kLookAhead = 4;
  const Rows out = out_;
  bool* const is_reached = is_reached_.data();
  NodeId* const queue = queue_.data();
  queue[0] = source;
  is_reached[source] = true;
  std::size_t end = 1;
  Depth depth = 0;
  for (std::size_t head = 0; head < end; ++depth) {
    const std::size_t level_end = end;
    visit(depth, std::span<const NodeId>(queue + head, level_end - head));
    if (depth == max_depth) break;
    for (; head < level_end; ++head) {
      if (head + 2 * kLookAhead < end) {
        __builtin_prefetch(&out.offsets[queue[head + 2 * kLookAhead]]);
        __builtin_prefetch(out.neighbors.data() + out.offsets[queue[head + kLookAhead]]);
      }
      // Whether a neighbor is new cannot be predicted, so there is no branch on it.
      for (const NodeId v : out[queue[head]]) {
        queue[end] = v;
        end += is_reached[v] ? 0 : 1;
        is_reached[v] = true;
      }
    }
  }
  for (const NodeId v : std::span(queue, end)) is_reached[v] = false;
}

void QueueSearch::search(const Searches& one) {
  Centrality totals;
  for_each_level(one.sources[0], one.max_depth, [&](Depth depth, std::span<const NodeId> level) {
    if (one.matrix != nullptr) {
      for (const NodeId v : level) one.matrix[v] = depth;
    }
    if (depth == 0) return;
    add_level(totals, depth, static_cast<NodeId>(level.size()));
    histogram.add(depth, level.size());
  });
  add_closeness(totals, static_cast<NodeId>(out_.offsets.size() - 1));
  if (one.totals != nullptr) *one.totals = totals;
}

std::vector<Distance> QueueSearch::neighborhood(NodeId source, Depth max_depth) {
  std::size_t size = 0;
  for_each_level(source, max_depth, [&](Depth depth, std::span<const NodeId> level) {
    for (const NodeId v : level) depths_[v] = depth;
    size += level.size();
  });
  sort_ids({queue_.data(), size}, spare_);
  std::vector<Distance> found(size);
  for (std::size_t i = 0; i < size; ++i) found[i] = {queue_[i], depths_[queue_[i]]};
  return found;
}

}  // namespace bfs::cpu
