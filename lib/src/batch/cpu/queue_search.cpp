#include "batch/cpu/queue_search.hpp"

#include <array>
#include <cstring>
#include <utility>

#include "base/bits.hpp"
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
  constexpr std::size_t kLookAhead = 16;
  constexpr std::size_t kShortRow = 4;
  const Rows out = out_;
  bool* const is_reached = is_reached_.data();
  NodeId* const queue = queue_.data();
  queue[0] = source;
  is_reached[source] = true;
  std::size_t end = 1;
  // Whether a neighbor is new cannot be predicted, so there is no branch on it.
  const auto enqueue_new = [&](const NodeId* nodes, std::size_t count) {
    for_each_bit(bits_where(count, [&](std::size_t i) { return !is_reached[nodes[i]]; }),
                 [&](std::size_t i) {
                   queue[end] = nodes[i];
                   end += std::exchange(is_reached[nodes[i]], true) ? 0 : 1;
                 });
  };
  Depth depth = 0;
  for (std::size_t head = 0; head < end; ++depth) {
    const std::size_t level_end = end;
    if (!visit(depth, std::span<const NodeId>(queue + head, level_end - head))) break;
    while (head < level_end) {
      std::array<NodeId, kWordBits> short_rows;  // end to end, so that they are tested together
      std::size_t count = 0;
      for (; head < level_end && count + kShortRow <= kWordBits; ++head) {
        if (head + 2 * kLookAhead < end) {
          __builtin_prefetch(&out.offsets[queue[head + 2 * kLookAhead]]);
          __builtin_prefetch(out.neighbors.data() + out.offsets[queue[head + kLookAhead]]);
        }
        const std::span<const NodeId> row = out[queue[head]];
        if (row.size() <= kShortRow &&
            out.offsets[queue[head]] + kShortRow <= out.neighbors.size()) {
          std::memcpy(&short_rows[count], row.data(), kShortRow * sizeof(NodeId));
          count += row.size();
          continue;
        }
        for (std::size_t first = 0; first < row.size(); first += kWordBits)
          enqueue_new(&row[first], std::min(kWordBits, row.size() - first));
      }
      enqueue_new(short_rows.data(), count);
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
