#include "graph/graph500.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/arithmetic.hpp"

namespace bfs::app {
namespace {

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double deviation_of(const std::vector<double>& values) {
  const double mean = mean_of(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return values.size() < 2 ? 0 : std::sqrt(squares / static_cast<double>(values.size() - 1));
}

void add_quartiles(Json& report, const std::string& name, std::vector<double> values) {
  std::ranges::sort(values);
  const std::size_t n = values.size();
  const auto between = [&](std::size_t a, std::size_t b) { return (values[a] + values[b]) / 2; };
  report["bfs_min_" + name] = values.front();
  report["bfs_firstquartile_" + name] = between((n - 1) / 4, n / 4);
  report["bfs_median_" + name] = between((n - 1) / 2, n / 2);
  report["bfs_thirdquartile_" + name] = between(n - 1 - (n - 1) / 4, n - 1 - n / 4);
  report["bfs_max_" + name] = values.back();
}

}  // namespace

std::vector<NodeId> graph500_roots(const BenchGraph& graph) {
  constexpr std::size_t kRoots = 64;
  std::vector<NodeId> roots;
  std::set<NodeId> tried;
  for (std::uint64_t draw = 0; roots.size() < kRoots && tried.size() < graph.size.nodes; ++draw) {
    const auto v = static_cast<NodeId>(mix(draw) % graph.size.nodes);
    if (tried.insert(v).second && graph.part.out_degree(v) > 0) roots.push_back(v);
  }
  return roots;
}

Json report_graph500(const BenchGraph& graph, const GraphRecipe& recipe, const Json& searches) {
  std::vector<double> seconds;
  std::vector<double> edges;
  std::vector<double> rates;
  std::vector<double> paces;
  for (const Json& search : searches) {
    seconds.push_back(search["ms"].get<double>() / 1000);
    edges.push_back(search["edges"].get<double>());
    rates.push_back(edges.back() / seconds.back());
    paces.push_back(1 / rates.back());
  }
  Json report{{"SCALE", recipe.size},
              {"edgefactor", recipe.edge_factor},
              {"NBFS", searches.size()},
              {"graph_generation", graph.generation_ms / 1000},
              {"num_mpi_processes", graph.part.peers.size()},
              {"construction_time", graph.construction_ms / 1000}};
  for (const auto& [name, values] : {std::pair{"time", seconds}, {"nedge", edges}}) {
    add_quartiles(report, name, values);
    report[std::string("bfs_mean_") + name] = mean_of(values);
    report[std::string("bfs_stddev_") + name] = deviation_of(values);
  }
  add_quartiles(report, "TEPS", rates);
  const double harmonic = 1 / mean_of(paces);
  report["bfs_harmonic_mean_TEPS"] = harmonic;
  report["bfs_harmonic_stddev_TEPS"] =
      deviation_of(paces) * harmonic * harmonic /
      std::sqrt(std::max<double>(1, static_cast<double>(paces.size()) - 1));
  for (const auto& field : report.items()) {
    fmt::print("{:<26} {:.12g}\n", field.key() + ':', field.value().get<double>());
  }
  return report;
}

}  // namespace bfs::app
