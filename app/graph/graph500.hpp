// The roots and the report of the Graph500 specification's search benchmark.

#pragma once

#include "common/json_output.hpp"
#include "graph/bench_graph.hpp"

namespace bfs::app {

/// 64 distinct random nodes that have a neighbor, or all if there are fewer.
std::vector<NodeId> graph500_roots(const BenchGraph& graph);

/// Prints the report of searches that each have "ms" and "edges", and returns its fields.
Json report_graph500(const BenchGraph& graph, const GraphRecipe& recipe, const Json& searches);

}  // namespace bfs::app
