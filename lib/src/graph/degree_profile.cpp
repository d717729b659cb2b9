#include "graph/degree_profile.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace bfs {

DegreeProfile DegreeProfile::of(const Graph& graph, NodeId enterable_nodes) {
  std::vector<NodeId> degrees(graph.node_count() == 0 ? 0 : kSamples);
  for (unsigned i = 0; i < degrees.size(); ++i) {
    degrees[i] = static_cast<NodeId>(graph.in()[sampled_node(i, graph.node_count())].size());
  }
  return of(degrees, graph.arc_count(), enterable_nodes);
}

DegreeProfile DegreeProfile::of(std::span<const NodeId> degrees, EdgeCount arcs,
                                NodeId enterable_nodes) {
  if (enterable_nodes == 0) return {0, 1, 1, 1};
  double log_sum = 0;
  unsigned sampled = 0;
  for (const NodeId degree : degrees) {
    if (degree == 0) continue;
    log_sum += std::log(degree);
    ++sampled;
  }
  const double mean = static_cast<double>(arcs) / enterable_nodes;
  const double geometric_mean = sampled == 0 ? mean : std::exp(log_sum / sampled);
  const double typical = std::min(mean, 2 * geometric_mean);
  constexpr double kHubTimesMean = 8;
  return {enterable_nodes, static_cast<float>(mean), static_cast<float>(typical),
          static_cast<float>(typical * typical / mean),
          std::ranges::any_of(degrees, [&](NodeId one) { return one > kHubTimesMean * mean; })};
}

}  // namespace bfs
