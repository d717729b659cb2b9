#include "ordered_search.hpp"

#include <algorithm>

namespace bfs::python {

void OrderedSearch::Side::begin(NodeId source) {
  queue.clear();
  head = 0;
  add({source, 0, 0});
}

void OrderedSearch::Side::add(Step step) {
  if (step.node >= places.size()) places.resize(2 * std::size_t{step.node} + 16);
  places[step.node] = static_cast<NodeId>(queue.size());
  queue.push_back(step);
}

void OrderedSearch::Side::append_way_back(NodeId v, std::vector<NodeId>& path) const {
  for (NodeId place = places[v]; place != 0;) {
    place = queue[place].parent;
    path.push_back(queue[place].node);
  }
}

template <class IsGoal>
NodeId OrderedSearch::advance(Side& side, bool inward, std::size_t most_work,
                              const IsGoal& is_goal) {
  constexpr NodeId kRowsBetweenSignals = 1 << 14;
  const auto place = static_cast<NodeId>(side.head++);
  if (side.head % kRowsBetweenSignals == 0 && PyErr_CheckSignals() != 0) throw nb::python_error();
  const Step from = side.queue[place];
  const std::vector<NodeId>* const row = rows.row(from.node, inward, most_work - work);
  if (row == nullptr) {
    work = kAnyWork;
    return kNoNode;
  }
  for (const NodeId v : *row) {
    if (!side.has(v)) {
      side.add({v, place, from.depth + 1});
      work += kWorkOfNode;
    }
    if (is_goal(v)) return v;
    if (++work > most_work) break;
  }
  return kNoNode;
}

std::span<const OrderedSearch::Step> OrderedSearch::spread(nb::handle source, bool inward,
                                                           double cutoff, std::size_t most_work) {
  Side& side = forward_;
  side.begin(rows.start(source));
  const std::size_t all = rows.graph_size();
  for (work = 0; work <= most_work && side.waiting() > 0 && side.queue.size() < all &&
                 side.queue[side.head].depth < cutoff;) {
    advance(side, inward, most_work, [](NodeId /*v*/) { return false; });
  }
  return side.queue;
}

std::span<const OrderedSearch::Step> OrderedSearch::component(nb::handle source,
                                                              std::size_t most_nodes,
                                                              std::size_t most_work) {
  const auto no_goal = [](NodeId /*v*/) { return false; };
  Side& side = forward_;
  side.begin(rows.start(source));
  for (work = 0; work <= most_work && side.waiting() > 0 && side.queue.size() < most_nodes;) {
    advance(side, false, most_work, no_goal);
    if (!rows.is_directed() || work > most_work) continue;
    --side.head;  // the same node's other row
    advance(side, true, most_work, no_goal);
  }
  return side.queue;
}

std::vector<NodeId> OrderedSearch::meet(nb::handle source, nb::handle target,
                                        std::size_t most_work) {
  const NodeId first = rows.start(source);
  forward_.begin(first);
  backward_.begin(rows.start(target));
  NodeId middle = backward_.has(first) ? first : kNoNode;
  work = 0;
  const auto goes_on = [&] { return middle == kNoNode && work <= most_work; };
  while (goes_on() && forward_.waiting() > 0 && backward_.waiting() > 0) {
    const bool inward = backward_.waiting() < forward_.waiting();
    Side& side = inward ? backward_ : forward_;
    const Side& other = inward ? forward_ : backward_;
    for (const std::size_t end = side.queue.size(); goes_on() && side.head < end;)
      middle = advance(side, inward, most_work, [&](NodeId v) { return other.has(v); });
  }
  if (middle == kNoNode) return {};
  std::vector<NodeId> path{middle};
  forward_.append_way_back(middle, path);
  std::ranges::reverse(path);
  backward_.append_way_back(middle, path);
  return path;
}

}  // namespace bfs::python
