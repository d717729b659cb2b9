// bfs run: a whole search of a graph or a circuit.

#include <fmt/format.h>

#include <memory>
#include <optional>

#include "base/stopwatch.hpp"
#include "base/threads.hpp"
#include "bfs/error.hpp"
#include "common/gpu.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "graph/commands.hpp"
#include "graph/graph_facts.hpp"
#include "graph/graph_input.hpp"
#include "graph/run_arguments.hpp"
#include "graph/run_device.hpp"
#include "graph/run_summary.hpp"
#include "io/graph/result_tables.hpp"
#include "io/lab_files.hpp"
#include "search/search_engine.hpp"

namespace bfs::app {
namespace {

/// Keeps only the circuit's nodes and frontier.
GraphFile graph_of(Circuit& circuit, bool undirected) {
  const Graph graph = Graph::from_rows({circuit.offsets, circuit.neighbors});
  circuit.offsets = std::vector<EdgeCount>();
  circuit.neighbors = std::vector<NodeId>();
  return {.graph = undirected ? graph.undirected() : graph,
          .labels = NodeLabels(graph.node_count()),
          .direction_reason = undirected ? "as asked" : "as circuits are"};
}

Query make_query(const RunArguments& arguments, const GraphFile& file, const Circuit& circuit) {
  Query query = arguments.query(file.labels);
  query.gates = circuit.nodes;
  if (arguments.sources.are_given()) return query;
  if (!arguments.circuit.empty()) {
    query.sources = circuit.frontier;
  } else if (file.graph.node_count() > 0) {
    query.sources = {widest_node(file.graph)};
  }
  return query;
}

std::unique_ptr<SearchEngine> make_searcher(const Graph& graph, const SearcherOptions& options) {
  try {
    std::unique_ptr<SearchEngine> searcher = SearchEngine::create(graph, options);
    note_fallback(searcher->info.fallback_reason);
    return searcher;
  } catch (const GpuError& error) {
    throw GpuError(
        fmt::format("{}\nFor the same result on the CPU, use --device cpu.", error.what()));
  }
}

void run_search(const RunArguments& arguments) {
  const bool is_circuit = !arguments.circuit.empty();
  const std::vector<std::string>& inputs = arguments.circuit;
  std::optional<OutputFile> output;
  arguments.open_output(output);
  require_one_reader_of_stdin(arguments.path, arguments.sources.file);

  Stopwatch watch;
  [[maybe_unused]] const auto gpu =
      start_gpu_early(arguments.searcher.device, arguments.searcher.gpu);
  Circuit circuit =
      is_circuit ? read_circuit({inputs[0], inputs[1], inputs[2], inputs[3]}) : Circuit();
  GraphFile file = is_circuit ? graph_of(circuit, arguments.read.undirected)
                              : load_graph(arguments.path, arguments.read);
  if (arguments.reverse) file.graph = file.graph.reversed();
  const double read_ms = watch.lap_ms();

  const Query query = make_query(arguments, file, circuit);
  const RunDevice weighed = weigh_devices(file.graph.node_count(), file.graph.arc_count(),
                                          file.graph.directed(), thread_count());
  const auto searcher = make_searcher(file.graph, weighed.applied_to(arguments.searcher));
  RunSummary summary{
      .arguments = arguments,
      .file = file,
      .size = {file.graph.node_count(), file.graph.arc_count(), file.graph.directed()},
      .query = query,
      .searcher = searcher->info,
      .device_reason = weighed.explain(arguments.searcher.device, searcher->info.device),
      .read_ms = read_ms};
  summary.search_ms = searcher->search(query);
  watch.lap_ms();
  const std::span<const Visit> visits = searcher->visits();
  const auto outputs = is_circuit ? std::optional(searcher->outputs()) : std::nullopt;
  summary.download_ms = watch.lap_ms();
  if (output) {
    const std::vector<NodeId> roots =
        arguments.nearest_source ? nearest_sources(visits) : std::vector<NodeId>();
    io::write_visits(
        *output, file.labels, visits,
        {outputs, arguments.nearest_source ? std::optional(std::span(roots)) : std::nullopt});
    summary.write_ms = watch.lap_ms();
  }

  summary.level_sizes = searcher->level_sizes();
  if (query.target != kNoNode) summary.route = path_to(visits, query.target);
  summary.report(output && output->is_standard_output());
}

}  // namespace

void RunArguments::open_output(std::optional<OutputFile>& file) const {
  std::vector<std::string> inputs = circuit.empty() ? std::vector{path} : circuit;
  if (sources.file) inputs.push_back(*sources.file);
  open_csv(file, output, inputs, json);
}

Query RunArguments::query(const NodeLabels& labels) const {
  return {.sources = sources.nodes(labels),
          .max_depth = max_depth,
          .target = target ? find_node(labels, *target, "target") : kNoNode};
}

void add_run_command(CLI::App& app, Team* team) {
  const auto arguments = std::make_shared<RunArguments>();
  CLI::App& command = *app.add_subcommand("run", "Search a whole graph or circuit");
  CLI::Option* const graph =
      command.add_option("GRAPH", arguments->path, "A graph file, or - for standard input")
          ->type_name("");
  command
      .add_option("--circuit", arguments->circuit, "The lab's four input files, in place of GRAPH")
      ->expected(4)
      ->excludes(graph)
      ->type_name("FILE");
  add_source_options(command, arguments->sources,
                     "Where to start (default: the node of highest degree)", false);
  add_optional(command, "--target", arguments->target,
               "Stop at this node's level, and print a shortest path")
      ->type_name("ID");
  add_number(command, "--max-depth", arguments->max_depth, 0, kMaxNodes, "Stop at this depth");
  command.add_flag("--reverse", arguments->reverse, "Follow the arcs backwards");
  add_read_options(command, arguments->read);
  command.get_option("--circuit")->excludes("--largest-component");
  add_device_options(command, arguments->searcher.device, &arguments->searcher.gpu,
                     "auto (the default) takes the one on which the whole command ends first");
  CLI::Option* const output = add_optional(command, "--output", arguments->output,
                                           "Write node,depth,parent as CSV; - for standard output")
                                  ->type_name("FILE");
  command
      .add_flag("--nearest-source", arguments->nearest_source,
                "Add a column with the source at the root of each node's tree")
      ->needs(output);
  command.add_flag("--json", arguments->json, "Print the summary as JSON");
  command.footer(R"(Examples:
  bfs run roads.mtx --source 1 --target 4077
  bfs run friends.csv --undirected --source alice --output depths.csv
  bfs run --circuit input1.raw input2.raw input3.raw input4.raw --output -)");
  command.callback([arguments, graph, team] {
    if (graph->count() == 0 && arguments->circuit.empty())
      throw InputError("run needs a GRAPH or --circuit");
    team != nullptr ? team->run(*arguments) : run_search(*arguments);
  });
}

}  // namespace bfs::app
