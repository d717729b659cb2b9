#include <fmt/format.h>

#include <algorithm>

#include "bfs/error.hpp"
#include "graph/validate.hpp"
#include "search/search_engine.hpp"

namespace bfs {

Query checked_query(Query query, NodeId node_count) {
  std::ranges::sort(query.sources);
  query.sources.erase(std::ranges::unique(query.sources).begin(), query.sources.end());
  if (!query.sources.empty()) require_node("source", query.sources.back(), node_count);
  if (query.target != kNoNode) require_node("target", query.target, node_count);

  if (!query.gates.empty()) {
    if (query.gates.size() != node_count) {
      throw InputError(fmt::format("{} gates for {} nodes", query.gates.size(), node_count));
    }
    validate_nodes(query.gates, query.sources);
    if (query.target != kNoNode && query.gates[query.target].visited &&
        !std::ranges::binary_search(query.sources, query.target)) {
      query.target = kNoNode;  // it can never be reached
    }
  }
  return query;
}

}  // namespace bfs
