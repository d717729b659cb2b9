#include <fmt/format.h>

#include <algorithm>

#include "bfs/error.hpp"
#include "bfs/tools/search_engine.hpp"
#include "core/validate.hpp"

namespace bfs {

Query SearchEngine::checked(Query query) const {
  const auto require_node = [&](const char* role, NodeId v) {
    if (v >= node_count_) {
      throw InputError(fmt::format("{} {} is out of range for {} nodes", role, v, node_count_));
    }
  };
  std::ranges::sort(query.sources);
  query.sources.erase(std::ranges::unique(query.sources).begin(), query.sources.end());
  if (!query.sources.empty()) require_node("source", query.sources.back());
  if (query.target != kNoNode) require_node("target", query.target);

  if (!query.gates.empty()) {
    if (query.gates.size() != node_count_) {
      throw InputError(fmt::format("{} gates for {} nodes", query.gates.size(), node_count_));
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
