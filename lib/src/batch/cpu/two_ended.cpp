// A bidirectional search for one pair of nodes.
//
// Two searches, from the source forward and from the target backward, take turns by which has less
// to do. They first touch where a shortest path crosses both frontiers.
//
// The path of lowest parents needs more: the forward depth of every node on any shortest path.
// Those on the target's side follow from the meeting nodes, level by level.

#include "batch/cpu/two_ended.hpp"

#include <algorithm>

namespace bfs::cpu {
namespace {

constexpr unsigned kForward = 0;
constexpr unsigned kBackward = 1;

}  // namespace

std::span<const NodeId> TwoEnded::Side::level(Depth at) const {
  const std::size_t end = at == depth() ? queue.size() : level_starts[at + 1];
  return {queue.data() + level_starts[at], end - level_starts[at]};
}

TwoEnded::TwoEnded(const Graph& graph)
    : sides_{Side{graph.out()}, Side{graph.in()}}, marks_(graph.node_count()) {}

Depth TwoEnded::meet(Pair pair, std::vector<NodeId>* path, EdgeCount most_arcs) {
  if (last_excludes(kForward, pair.source, pair.target) ||
      last_excludes(kBackward, pair.target, pair.source))
    return kUnreached;
  for (const Side& side : sides_) {
    for (const NodeId v : side.queue) marks_[v] = {};
  }
  for (const unsigned side : {kForward, kBackward}) {
    const NodeId end = side == kForward ? pair.source : pair.target;
    sides_[side].queue = {end};
    sides_[side].level_starts = {0};
    sides_[side].frontier_arcs = sides_[side].rows[end].size();
    marks_[end][side] = 1;
  }
  const Side& forward = sides_[kForward];
  const Side& backward = sides_[kBackward];
  bool has_met = pair.source == pair.target;
  EdgeCount arcs = 0;
  while (!has_met && forward.frontier_arcs > 0 && backward.frontier_arcs > 0) {
    const unsigned side = backward.frontier_arcs < forward.frontier_arcs ? kBackward : kForward;
    arcs += sides_[side].frontier_arcs;
    if (arcs > most_arcs) break;
    has_met = advance(side, path != nullptr);
  }
  arcs_read += std::min(arcs, most_arcs);
  const Depth distance = has_met ? forward.depth() + backward.depth() : kUnreached;
  if (has_met && path != nullptr) {
    extend_forward_marks(distance);
    path->assign(std::size_t{distance} + 1, pair.target);
    for (Depth depth = distance; depth > 0; --depth) {
      (*path)[depth - 1] = lowest_parent((*path)[depth], depth);
    }
  }
  is_last_apart_ = !has_met;
  return distance;
}

/// Whether the last meeting found all that `end` reaches on this side, and `other` is not there.
bool TwoEnded::last_excludes(unsigned side, NodeId end, NodeId other) const {
  return is_last_apart_ && sides_[side].frontier_arcs == 0 && sides_[side].queue.front() == end &&
         marks_[other][side] == 0;
}

/// Visits a side's next level, and says whether it has met the other.
bool TwoEnded::advance(unsigned side, bool finds_all_meetings) {
  Side& own = sides_[side];
  Marks* const marks = marks_.data();
  const std::size_t first = own.level_starts.back();
  const std::size_t last = own.queue.size();
  own.level_starts.push_back(last);
  const Depth mark = own.depth() + 1;
  bool has_met = false;
  for (std::size_t i = first; i < last; ++i) {
    for (const NodeId v : own.rows[own.queue[i]]) {
      const bool is_meeting = marks[v][side ^ 1] != 0;
      if ((has_met && !is_meeting) || marks[v][side] != 0) continue;
      marks[v][side] = mark;
      own.queue.push_back(v);
      if (is_meeting && !finds_all_meetings) return true;
      has_met = has_met || is_meeting;
    }
  }
  own.frontier_arcs = 0;
  if (has_met) return true;
  for (const NodeId v : own.level(own.depth())) own.frontier_arcs += own.rows[v].size();
  return false;
}

void TwoEnded::extend_forward_marks(Depth distance) {
  const Side& backward = sides_[kBackward];
  for (Depth to_target = backward.depth(); to_target-- > 0;) {
    const Depth depth = distance - to_target;
    for (const NodeId v : backward.level(to_target)) {
      const auto is_parent = [&](NodeId u) { return marks_[u][kForward] == depth; };
      if (std::ranges::any_of(backward.rows[v], is_parent)) marks_[v][kForward] = depth + 1;
    }
  }
}

/// Of a node on a shortest path, at `depth`.
NodeId TwoEnded::lowest_parent(NodeId v, Depth depth) const {
  constexpr std::size_t kStepsOfBinarySearch = 16;
  const Side& forward = sides_[kForward];
  const std::span<const NodeId> row = sides_[kBackward].rows[v];
  // A hub's row can be far longer than the level before it.
  if (depth <= forward.depth() &&
      forward.level(depth - 1).size() * kStepsOfBinarySearch < row.size()) {
    NodeId lowest = kNoNode;
    for (const NodeId u : forward.level(depth - 1)) {
      if (u < lowest && std::ranges::binary_search(row, u)) lowest = u;
    }
    return lowest;
  }
  return *std::ranges::find_if(row, [&](NodeId u) { return marks_[u][kForward] == depth; });
}

}  // namespace bfs::cpu
