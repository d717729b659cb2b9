// bfs bench run: times whole searches with the graph resident, and checks each.

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "batch/totals.hpp"
#include "bfs/error.hpp"
#include "common/gpu.hpp"
#include "common/json_output.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "graph/bench_graph.hpp"
#include "graph/bench_graphs.hpp"
#include "graph/commands.hpp"
#include "graph/graph500.hpp"
#include "graph/graph_input.hpp"
#include "graph/search_check.hpp"
#include "graph/sources.hpp"
#include "search/search_engine.hpp"

namespace bfs::app {
namespace {

/// Times one source, after a warm-up unless Graph500's rules hold, and checks the result untimed.
Json measure_source(BenchGraph& graph, NodeId source, bool warms_up, bool with_reference) {
  const Query query{.sources = {source}};
  if (warms_up) graph.searcher.search(query);
  const double ms = graph.searcher.search(query);
  const std::span<const Visit> visits = graph.searcher.visits();
  if (count_wrong_visits(graph.part, source, visits) != 0 ||
      (with_reference &&
       !std::ranges::equal(visits, reference_search(graph.part.rows.out(), query).visits))) {
    throw CheckFailed(fmt::format("the search from {} is not the sequential one",
                                  printable(graph.labels[source])));
  }
  const std::vector<NodeId> levels = graph.searcher.level_sizes();
  const Centrality totals = centrality_of(levels, graph.size.nodes);
  return {{"source", graph.labels[source]}, {"ms", ms},
          {"reached", totals.reached},      {"levels", levels.size()},
          {"depth_sum", totals.depth_sum},  {"edges", graph.edges_reached()}};
}

void print_phases(const BenchGraph& graph) {
  for (const SearchPhase& phase : SearchEngine::of(graph.searcher).phases()) {
    fmt::print("    depth {:<6} {:<10} {:>9}{}\n", phase.depth, phase.move, format_time(phase.ms),
               graph.part.peers.size() > 1
                   ? fmt::format(" {:>12} bytes exchanged", phase.exchanged_bytes)
                   : "");
  }
}

std::vector<NodeId> choose_sources(const BenchGraph& graph, const BenchRunArguments& arguments) {
  if (arguments.graph500) return graph500_roots(graph);
  if (!arguments.sources.empty()) return find_sources(graph.labels, arguments.sources);
  return benchmark_sources(graph.size.nodes, arguments.source_count, [&](NodeId v) {
    return graph.part.out_degree(v) >= kLeastSourceDegree;
  });
}

void print_setup(const SearcherInfo& info, NodeId nodes) {
  if (info.device == Device::cpu) {
    fmt::print("  {}: prepare {}\n", describe_device(info), format_time(info.prepare_ms));
    return;
  }
  const auto per_node = [&](std::size_t bytes) {
    return static_cast<double>(bytes - info.device_graph_bytes) / nodes;
  };
  fmt::print("  {}: upload {}, prepare {}; CSR {} + {:.1f} bytes a node, {:.1f} at the peak\n",
             describe_device(info), format_time(info.upload_ms), format_time(info.prepare_ms),
             format_bytes(info.device_graph_bytes), per_node(info.device_bytes),
             per_node(info.peak_device_bytes));
}

Json bench_graph(const std::string& name, const BenchRunArguments& arguments, const Team& team) {
  const std::optional<GraphRecipe> recipe = recipe_named(name, arguments.recipe);
  if (arguments.graph500 && (!recipe || recipe->kind != GraphKind::kron)) {
    throw InputError(name + ": --graph500 is for kron:SCALE");
  }
  if (arguments.reference && team.is_mpi())
    throw InputError("--reference needs the whole graph; use bfs bench run");
  BenchGraph graph(name, arguments, team);
  const std::vector<NodeId> sources = choose_sources(graph, arguments);
  if (sources.empty()) throw InputError(name + ": the graph has no node to start from");
  const SearcherInfo& info = graph.searcher.info();
  fmt::print("{}: {} nodes, {} arcs, {}{}\n", name, graph.size.nodes, graph.size.arcs,
             graph.size.directed ? "directed" : "undirected",
             team.is_mpi()
                 ? fmt::format("; of its {} ranks, the first has", graph.part.peers.size())
                 : "");
  print_setup(info, graph.part.rows.node_count());

  Json searches = Json::array();
  std::vector<double> times;
  std::vector<double> rates;
  for (const NodeId source : sources) {
    searches.push_back(
        measure_source(graph, source, !arguments.graph500, arguments.reference && times.empty()));
    times.push_back(searches.back()["ms"]);
    rates.push_back(searches.back()["edges"].get<double>() / times.back() * 1000);
    if (!arguments.phases) continue;
    fmt::print("  from {}: {}\n", printable(graph.labels[source]), format_time(times.back()));
    print_phases(graph);
  }
  const Spread ms = spread_of(times);
  const auto slowest = static_cast<std::size_t>(std::ranges::max_element(times) - times.begin());
  fmt::print(
      "  median {}, slowest {} (from {}), fastest {}; {:.3g} edges/s; {} sources, all exact\n",
      format_time(ms.median), format_time(ms.highest), printable(graph.labels[sources[slowest]]),
      format_time(ms.lowest), spread_of(rates).median, sources.size());
  const Json graph500 =
      recipe && arguments.graph500 ? report_graph500(graph, *recipe, searches) : Json();
  std::fflush(stdout);
  return {{"name", name},
          {"nodes", graph.size.nodes},
          {"arcs", graph.size.arcs},
          {"ranks", graph.part.peers.size()},
          {"device", device_name(info.gpu_name)},
          {"upload_ms", info.upload_ms},
          {"prepare_ms", info.prepare_ms},
          {"csr_bytes", csr_bytes(graph.part.rows)},
          {"device_bytes", info.device_bytes},
          {"peak_device_bytes", info.peak_device_bytes},
          {"host_row_bytes", info.host_row_bytes},
          {"median_ms", ms.median},
          {"slowest_ms", ms.highest},
          {"slowest_source", graph.labels[sources[slowest]]},
          {"edges_per_second", spread_of(rates).median},
          {"graph500", graph500},
          {"searches", searches}};
}

void bench_run(BenchRunArguments arguments, const Team& team) {
  team.take_card(arguments.searcher.device, arguments.searcher.gpu);
  if (!team.peers.leads()) arguments.json.clear();
  bench_graphs(
      "bench run", arguments, arguments.searcher.device,
      [&](const std::string& name, const auto& given) { return bench_graph(name, given, team); },
      arguments.graph500
          ? "Edges are those drawn within the root's component, loops and repeats included."
          : "Edges are the arcs out of reached nodes, halved if the graph is undirected.");
}

}  // namespace

void add_bench_run_command(CLI::App& bench, const Team& team) {
  const auto arguments = std::make_shared<BenchRunArguments>();
  CLI::App& command = *bench.add_subcommand("run", "Time whole searches");
  command
      .add_option("GRAPH", arguments->graphs,
                  "Files, or KIND:SIZE to generate (default: the six standard graphs)")
      ->type_name("");
  add_number(command, "--sources", arguments->source_count, 1, kMostRuns,
             "How many sources to draw (default: 8)");
  command.add_option("--source", arguments->sources, "Time these sources instead")
      ->allow_extra_args(false)
      ->type_name("ID[,ID...]");
  add_device_options(command, arguments->searcher.device, &arguments->searcher.gpu,
                     "auto (the default) takes the GPU if there is one");
  add_choice(command, "--direction", arguments->searcher.direction,
             {{"auto", Direction::automatic},
              {"top-down", Direction::top_down},
              {"bottom-up", Direction::bottom_up}},
             "Force a direction");
  add_read_options(command, arguments->read);
  add_recipe_options(command, arguments->recipe);
  command.add_flag("--reference", arguments->reference,
                   "Also compare the first source with the plain sequential search");
  command.add_flag("--phases", arguments->phases, "Show where each GPU search spends its time");
  command
      .add_flag("--graph500", arguments->graph500,
                "Run and report kron:SCALE as the Graph500 specification says")
      ->excludes("--source", "--sources", "--directed", "--largest-component");
  command.add_option("--json", arguments->json, "Also write the results here")->type_name("FILE");
  command.footer("Example:\n  bfs bench run kron:20 maze:512 roads.mtx");
  command.callback([arguments, &team] { bench_run(*arguments, team); });
}

}  // namespace bfs::app
