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
#include "graph/bench_graphs.hpp"
#include "graph/commands.hpp"
#include "graph/graph_facts.hpp"
#include "graph/graph_input.hpp"
#include "graph/search_check.hpp"
#include "graph/sources.hpp"
#include "search/search_engine.hpp"

namespace bfs::app {
namespace {

struct BenchRunArguments {
  std::vector<std::string> graphs{"kron:22",    "kron:24",   "uniform:22",
                                  "uniform:24", "maze:2048", "mesh:256"};
  ReadOptions read;
  GraphRecipe recipe;
  SearcherOptions searcher;
  std::vector<std::string> sources;
  unsigned source_count = 8;
  bool reference = false;
  bool phases = false;
  std::string json;
};

/// Times one source after a warm-up, and checks the result untimed.
Json measure_source(SearchEngine& engine, const GraphFile& file, NodeId source,
                    bool with_reference) {
  const Query query{.sources = {source}};
  engine.search(query);
  const double ms = engine.search(query);
  const std::span<const Visit> visits = engine.visits();
  if (count_wrong_visits(file.graph, source, visits) != 0 ||
      (with_reference &&
       !std::ranges::equal(visits, reference_search(file.graph.out(), query).visits))) {
    throw CheckFailed(fmt::format("the search from {} is not the sequential one",
                                  printable(file.labels[source])));
  }
  const std::vector<NodeId> sizes = level_sizes(visits);
  const Centrality totals = centrality_of(sizes, file.graph.node_count());
  return {{"source", file.labels[source]}, {"ms", ms},
          {"reached", totals.reached},     {"levels", sizes.size()},
          {"depth_sum", totals.depth_sum}, {"edges", edges_reached(file.graph, visits)}};
}

void print_phases(SearchEngine& engine) {
  for (const SearchPhase& phase : engine.phases()) {
    fmt::print("    depth {:<6} {:<10} {:>9}\n", phase.depth, phase.move, format_time(phase.ms));
  }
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

Json bench_graph(const std::string& name, const BenchRunArguments& arguments) {
  const GraphFile file = generate_or_load(name, arguments.recipe, arguments.read);
  const Graph& graph = file.graph;
  if (graph.node_count() == 0) throw InputError(name + ": the graph has no nodes");
  const std::vector<NodeId> sources = arguments.sources.empty()
                                          ? benchmark_sources(graph, arguments.source_count)
                                          : find_sources(file.labels, arguments.sources);
  const auto engine = SearchEngine::create(graph, arguments.searcher);
  const SearcherInfo& info = engine->info;
  fmt::print("{}: {} nodes, {} arcs, {}\n", name, graph.node_count(), graph.arc_count(),
             graph.directed() ? "directed" : "undirected");
  print_setup(info, graph.node_count());

  Json searches = Json::array();
  std::vector<double> times;
  std::vector<double> rates;
  for (const NodeId source : sources) {
    searches.push_back(measure_source(*engine, file, source, arguments.reference && times.empty()));
    times.push_back(searches.back()["ms"]);
    rates.push_back(searches.back()["edges"].get<double>() / times.back() * 1000);
    if (!arguments.phases) continue;
    fmt::print("  from {}: {}\n", printable(file.labels[source]), format_time(times.back()));
    print_phases(*engine);
  }
  const Spread ms = spread_of(times);
  fmt::print("  median {} ({} to {}), {:.3g} edges/s; {} sources, all exact\n",
             format_time(ms.median), format_time(ms.lowest), format_time(ms.highest),
             spread_of(rates).median, sources.size());
  std::fflush(stdout);
  return {{"name", name},
          {"nodes", graph.node_count()},
          {"arcs", graph.arc_count()},
          {"device", device_name(info.gpu_name)},
          {"upload_ms", info.upload_ms},
          {"prepare_ms", info.prepare_ms},
          {"csr_bytes", csr_bytes(graph)},
          {"device_bytes", info.device_bytes},
          {"peak_device_bytes", info.peak_device_bytes},
          {"host_row_bytes", info.host_row_bytes},
          {"median_ms", ms.median},
          {"edges_per_second", spread_of(rates).median},
          {"searches", searches}};
}

void bench_run(BenchRunArguments arguments) {
  bench_graphs("bench run", arguments, arguments.searcher.device, bench_graph,
               "Edges are the arcs out of reached nodes, halved if the graph is undirected.");
}

}  // namespace

void add_bench_run_command(CLI::App& bench) {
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
  add_device_options(command, arguments->searcher.device,
                     "auto (the default) takes the GPU if there is one");
  add_gpu_memory_option(command, arguments->searcher.gpu);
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
  command.add_option("--json", arguments->json, "Also write the results here")->type_name("FILE");
  command.footer("Example:\n  bfs bench run kron:20 maze:512 roads.mtx");
  command.callback([arguments] { bench_run(*arguments); });
}

}  // namespace bfs::app
