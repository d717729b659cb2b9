#include "batch/cpu/queue_search.hpp"

#include "graph/csr.hpp"

namespace bfs::cpu {

QueueSearch::QueueSearch(Rows out)
    : out_(out),
      is_reached_(out.offsets.size()),
      queue_(out.offsets.size()),
      depths_(out.offsets.size()) {}

/// Calls visit(depth, nodes) for each level, until that returns false.
template <class Visit>
void QueueSearch::for_each_level(NodeId source, const Visit& visit) {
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
    if (!visit(depth, std::span<const NodeId>(queue + head, level_end - head))) break;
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
  constexpr std::size_t kNodesBetweenChecks = 1 << 14;
  Centrality totals;
  for_each_level(one.sources[0], [&](Depth depth, std::span<const NodeId> level) {
    if (one.matrix != nullptr) {
      for (const NodeId v : level) one.matrix[v] = depth;
    }
    if (depth > 0) {
      add_level(totals, depth, static_cast<NodeId>(level.size()));
      histogram.add(depth, level.size());
    }
    unchecked_nodes_ += level.size();
    if (unchecked_nodes_ > kNodesBetweenChecks) {
      unchecked_nodes_ = 0;
      one.check_pulse();
    }
    return depth < one.max_depth;
  });
  add_closeness(totals, static_cast<NodeId>(out_.offsets.size() - 1));
  if (one.totals != nullptr) *one.totals = totals;
}

std::vector<Distance> QueueSearch::neighborhood(NodeId source, Depth max_depth) {
  std::size_t size = 0;
  for_each_level(source, [&](Depth depth, std::span<const NodeId> level) {
    for (const NodeId v : level) depths_[v] = depth;
    size += level.size();
    return depth < max_depth;
  });
  sort_ids({queue_.data(), size}, spare_);
  std::vector<Distance> found(size);
  for (std::size_t i = 0; i < size; ++i) found[i] = {queue_[i], depths_[queue_[i]]};
  return found;
}

EdgeCount QueueSearch::work(NodeId source, Depth max_depth, EdgeCount enough) {
  EdgeCount items = 0;
  for_each_level(source, [&](Depth depth, std::span<const NodeId> level) {
    for (const NodeId v : level) items += 1 + (depth < max_depth ? out_[v].size() : 0);
    return depth + 1 < max_depth && items < enough;
  });
  return items;
}

}  // namespace bfs::cpu
