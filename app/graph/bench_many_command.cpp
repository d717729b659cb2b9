// bfs bench many: times calls with many searches on a resident graph, and checks them untimed.

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "base/arithmetic.hpp"
#include "batch/totals.hpp"
#include "common/gpu.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "graph/batch_job.hpp"
#include "graph/bench_graphs.hpp"
#include "graph/commands.hpp"
#include "graph/graph_facts.hpp"
#include "graph/graph_input.hpp"
#include "graph/search_check.hpp"

namespace bfs::app {
namespace {

struct BenchManyArguments {
  std::vector<std::string> graphs{"kron:18", "kron:22", "uniform:22", "maze:2048"};
  std::vector<std::string> workloads{"centrality"};
  ReadOptions read;
  GraphRecipe recipe;
  BatchOptions batch;
  unsigned count = 4096;
  unsigned runs = 3;
  unsigned checks = 16;
  Depth hops = 2;
  std::string json;
};

struct Bench {
  const BenchManyArguments& arguments;
  const Graph& graph;
  std::vector<NodeId> sources;
  std::vector<Pair> pairs;
  BatchSearcher searcher;
  std::optional<Searcher> held{};  // only between workloads, which may need its memory

  Searcher& single() { return held ? *held : held.emplace(searcher.searcher()); }

  [[nodiscard]] std::size_t check_stride() const {
    return ceil_div<std::size_t>(sources.size(), arguments.checks);
  }

  /// A single search of the i-th source, itself checked against the rule for parents.
  std::span<const Visit> visits_from(std::size_t i) {
    single().search({.sources = {sources[i]}});
    require(count_wrong_visits(graph, sources[i], single().visits()) == 0);
    return single().visits();
  }

  static void require(bool is_right) {
    if (!is_right) throw CheckFailed("a result is not that of a single search");
  }
};

/// What is timed, and how the i-th result of its last run is checked.
struct Workload {
  std::function<void()> run;
  std::function<bool(std::size_t)> is_right;
};

Workload centrality_workload(Bench& bench) {
  const auto result = std::make_shared<Centralities>();
  return {[&bench, result] { *result = bench.searcher.centrality(bench.sources); },
          [&bench, result](std::size_t i) {
            return result->by_source[i] ==
                   centrality_of(level_sizes(bench.visits_from(i)), bench.graph.node_count());
          }};
}

/// A receiver that keeps the results that will be checked.
template <class T>
BatchSearcher::Receiver<T> keep_checked(const Bench& bench,
                                        std::map<std::size_t, std::vector<T>>& kept) {
  return [&kept, stride = bench.check_stride()](std::size_t i, std::span<const T> found) {
    if (i % stride == 0) kept[i].assign(found.begin(), found.end());
  };
}

Workload distances_workload(Bench& bench, Depth max_depth) {
  const auto kept = std::make_shared<std::map<std::size_t, std::vector<Distance>>>();
  return {[=, &bench] {
            bench.searcher.distances(bench.sources, keep_checked(bench, *kept), max_depth);
          },
          [=, &bench](std::size_t i) {
            return kept->at(i) == distances_of(bench.visits_from(i), max_depth);
          }};
}

Workload pairs_workload(Bench& bench) {
  const auto result = std::make_shared<std::vector<Depth>>();
  return {[&bench, result] { *result = bench.searcher.pair_distances(bench.pairs); },
          [&bench, result](std::size_t i) {
            return (*result)[i] == bench.visits_from(i)[bench.pairs[i].target].depth;
          }};
}

Workload paths_workload(Bench& bench) {
  const auto kept = std::make_shared<std::map<std::size_t, std::vector<NodeId>>>();
  return {[&bench, kept] { bench.searcher.paths(bench.pairs, keep_checked(bench, *kept)); },
          [&bench, kept](std::size_t i) {
            return kept->at(i) == path_to(bench.visits_from(i), bench.pairs[i].target);
          }};
}

/// The check shows that the ends are so far apart, and that no checked source has a farther node.
Workload diameter_workload(Bench& bench) {
  const auto result = std::make_shared<Diameter>();
  return {[&bench, result] { *result = bench.searcher.diameter(); },
          [&bench, result](std::size_t i) {
            bench.single().search({.sources = {result->ends.source}});
            return bench.single().visits()[result->ends.target].depth == result->length &&
                   level_sizes(bench.visits_from(i)).size() <= result->length + 1;
          }};
}

/// The check is that the scores add up to the number of inner nodes on a path to each target.
Workload betweenness_workload(Bench& bench) {
  const auto result = std::make_shared<Betweenness>();
  return {[&bench, result] { *result = bench.searcher.betweenness(bench.sources); },
          [&bench, result](std::size_t i) {
            if (i > 0) return true;  // the result is one for all sources
            double inner = 0;
            const Centralities totals =
                BatchSearcher(bench.graph, bench.arguments.batch).centrality(bench.sources);
            for (const Centrality& one : totals.by_source)
              inner += static_cast<double>(one.depth_sum - (one.reached - 1));
            double sum = 0;
            for (const ExactSum& one : result->sums) sum += one.value();
            return std::abs(sum - inner) <= 1e-9 * inner;
          }};
}

/// The check is that a source reaches only nodes of its component, and all of an undirected one.
Workload components_workload(Bench& bench) {
  const auto result = std::make_shared<Components>();
  return {[&bench, result] { *result = bench.searcher.components(); },
          [&bench, result](std::size_t i) {
            const NodeId own = result->of_node[bench.sources[i]];
            const std::vector<Distance> found = distances_of(bench.visits_from(i), kUnreached);
            return std::ranges::all_of(
                       found, [&](Distance one) { return result->of_node[one.node] == own; }) &&
                   (bench.graph.directed() || found.size() == result->sizes[own]);
          }};
}

Workload workload_named(const std::string& name, Bench& bench) {
  if (name == "distances") return distances_workload(bench, kUnreached);
  if (name == "hops") return distances_workload(bench, bench.arguments.hops);
  if (name == "betweenness") return betweenness_workload(bench);
  if (name == "components") return components_workload(bench);
  if (name == "pairs") return pairs_workload(bench);
  if (name == "paths") return paths_workload(bench);
  return name == "diameter" ? diameter_workload(bench) : centrality_workload(bench);
}

/// The mean time of the checked queries as single searches, which stop where the workload does.
double loop_ms(const std::string& name, Bench& bench) {
  double ms = 0;
  double searches = 0;
  for (std::size_t i = 0; i < bench.sources.size(); i += bench.check_stride(), ++searches) {
    ms += bench.single().search(
        {.sources = {bench.sources[i]},
         .max_depth = name == "hops" ? bench.arguments.hops : kUnreached,
         .target = name == "pairs" || name == "paths" ? bench.pairs[i].target : kNoNode});
  }
  return ms / searches;
}

Json measure(const std::string& name, Bench& bench) {
  const Workload workload = workload_named(name, bench);
  bench.held.reset();
  std::vector<double> ms;
  for (Stopwatch watch; ms.size() <= bench.arguments.runs; ms.push_back(watch.lap_ms()))
    workload.run();
  for (std::size_t i = 0; i < bench.sources.size(); i += bench.check_stride()) {
    Bench::require(workload.is_right(i));
  }
  const Spread spread = spread_of({ms.begin() + 1, ms.end()});
  const std::size_t queries = name == "diameter" || name == "components" ? 1 : bench.sources.size();
  const double each_ms = spread.median / static_cast<double>(queries);
  const double single_ms = loop_ms(name, bench);
  fmt::print("  {:<12}{:>9} each, {} for {} ({} to {}; first call {}); single search {}; {}\n",
             name, format_time(each_ms), format_time(spread.median), queries,
             format_time(spread.lowest), format_time(spread.highest), format_time(ms.front()),
             format_time(single_ms), describe_device(bench.searcher.info()));
  std::fflush(stdout);
  return {{"name", name},
          {"queries", queries},
          {"device", device_name(bench.searcher.info().gpu_name)},
          {"method", method_name(bench.searcher.info().method)},
          {"median_ms", spread.median},
          {"first_call_ms", ms.front()},
          {"single_search_ms", single_ms}};
}

Json bench_many_on(const std::string& name, const BenchManyArguments& arguments) {
  const Graph graph =
      generate_or_load(name, arguments.recipe, arguments.read, arguments.batch.gpu).graph;
  if (graph.node_count() == 0) throw InputError(name + ": the graph has no nodes");
  Bench bench{arguments,
              graph,
              benchmark_sources(graph, 2 * arguments.count, 1),
              {},
              BatchSearcher(graph, arguments.batch)};
  for (std::size_t i = 0; i < arguments.count; ++i) {
    bench.pairs.push_back({bench.sources[i], bench.sources[arguments.count + i]});
  }
  bench.sources.resize(arguments.count);
  fmt::print("{}: {} nodes, {} arcs\n", name, graph.node_count(), graph.arc_count());
  Json row{{"name", name}, {"nodes", graph.node_count()}, {"arcs", graph.arc_count()}};
  for (const std::string& workload : arguments.workloads)
    row["workloads"].push_back(measure(workload, bench));
  return row;
}

void bench_many(BenchManyArguments arguments) {
  bench_graphs("bench many", arguments, arguments.batch.device, bench_many_on,
               "Every checked result equals a single search's.");
}

}  // namespace

void add_bench_many_command(CLI::App& bench) {
  constexpr unsigned kMostQueries = 100'000'000;
  const auto arguments = std::make_shared<BenchManyArguments>();
  CLI::App& command = *bench.add_subcommand("many", "Time many searches in one call");
  command
      .add_option("GRAPH", arguments->graphs,
                  "Files, or KIND:SIZE to generate (default: four graphs)")
      ->type_name("");
  command
      .add_option("--workload", arguments->workloads,
                  "What to time: centrality (the default), distances, hops, pairs, paths, "
                  "diameter, betweenness or components")
      ->check(CLI::IsMember({"centrality", "distances", "hops", "pairs", "paths", "diameter",
                             "betweenness", "components"})
                  .description(""))
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("NAME[,NAME...]");
  add_number(command, "--sources", arguments->count, 1, kMostQueries,
             "How many sources or pairs to draw (default: 4096)");
  add_number(command, "--max-depth", arguments->hops, 0, kMaxNodes, "For hops (default: 2)");
  add_number(command, "--runs", arguments->runs, 1, kMostRuns, "Timed calls of each (default: 3)");
  add_number(command, "--check", arguments->checks, 1, kMostQueries,
             "How many results to compare with single searches (default: 16)");
  add_device_options(command, arguments->batch.device, &arguments->batch.gpu,
                     "auto (the default) takes the GPU if there is one");
  add_method_option(command, arguments->batch.method);
  add_read_options(command, arguments->read);
  add_recipe_options(command, arguments->recipe);
  command.add_option("--json", arguments->json, "Also write the results here")->type_name("FILE");
  command.footer("Example:\n  bfs bench many kron:18 roads.mtx --workload centrality,pairs");
  command.callback([arguments] { bench_many(*arguments); });
}

}  // namespace bfs::app
