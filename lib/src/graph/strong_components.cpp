// Strong components by Kosaraju and Sharir's two passes, in linear time and without recursion.
//
// The node that a depth-first search finishes last lies in a component that no other leads to. So a
// backward search from it finds just that component. The same then holds for the nodes that are
// left.

#include <algorithm>

#include "base/threads.hpp"
#include "graph/components.hpp"

namespace bfs {
namespace {

std::vector<NodeId> finishing_order(const Graph& graph) {
  struct Call {
    NodeId node;
    NodeId tried;  // of its neighbors
  };
  std::vector<NodeId> order;
  order.reserve(graph.node_count());
  std::vector<bool> is_seen(graph.node_count());
  std::vector<Call> stack;
  const auto enter = [&](NodeId v) {
    if (!is_seen[v]) stack.push_back({v, 0});
    is_seen[v] = true;
  };
  for (NodeId first = 0; first < graph.node_count(); ++first) {
    for (enter(first); !stack.empty();) {
      Call& call = stack.back();
      if (const std::span<const NodeId> row = graph.out()[call.node]; call.tried < row.size()) {
        enter(row[call.tried++]);
      } else {
        order.push_back(call.node);
        stack.pop_back();
      }
    }
  }
  return order;
}

}  // namespace

Components strong_components(const Graph& graph) {
  if (!graph.directed()) return weak_components(graph);
  const std::vector<NodeId> order = finishing_order(graph);
  std::vector<NodeId> lowest(order.size());
  std::vector<bool> is_seen(order.size());
  std::vector<NodeId> queue;
  const auto enter = [&](NodeId v) {
    if (!is_seen[v]) queue.push_back(v);
    is_seen[v] = true;
  };
  for (std::size_t i = order.size(); i-- > 0; queue.clear()) {
    enter(order[i]);
    NodeId least = order[i];
    for (std::size_t head = 0; head != queue.size();) {
      least = std::min(least, queue[head]);
      std::ranges::for_each(graph.in()[queue[head++]], enter);
    }
    for (const NodeId v : queue) lowest[v] = least;
  }
  const auto scope = ThreadScope::for_job(lowest.size());
  return number_components(std::move(lowest));
}

}  // namespace bfs
