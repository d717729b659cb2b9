// bfs run: a whole search of a graph or a circuit.

#include <fmt/format.h>

#include <memory>
#include <optional>

#include "base/stopwatch.hpp"
#include "bfs/error.hpp"
#include "common/gpu.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "graph/commands.hpp"
#include "graph/graph_input.hpp"
#include "graph/run_summary.hpp"
#include "io/graph/label_writer.hpp"
#include "search/estimates.hpp"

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

Query make_query(const RunArguments& arguments, const NodeLabels& labels, const GraphPart& part,
                 const Circuit& circuit) {
  Query query{.sources = arguments.sources.nodes(labels),
              .max_depth = arguments.max_depth,
              .target = arguments.target ? find_node(labels, *arguments.target, "target") : kNoNode,
              .gates = circuit.nodes};
  if (arguments.sources.are_given()) return query;
  if (!arguments.circuit.empty()) {
    query.sources = circuit.frontier;
  } else if (part.all_nodes() > 0) {
    query.sources = {part.widest_node()};
  }
  return query;
}

Searcher make_searcher(const GraphPart& part, const SearcherOptions& options, const Team& team) {
  try {
    team.take_card(options.device, options.gpu);
    Searcher searcher = team.searcher(part, options);
    note_fallback(searcher.info().fallback_reason);
    return searcher;
  } catch (const GpuError& error) {
    throw GpuError(
        fmt::format("{}\nFor the same result on the CPU, use --device cpu.", error.what()));
  }
}

/// `weighed` is what for_one_search() made of the device that was asked for.
const char* explain_device(Device asked, Device weighed, Device taken) {
  if (asked != Device::automatic) return "as asked";
  if (weighed == Device::cpu)
    return "the search should take less than starting a GPU and uploading";
  return taken == Device::cpu
             ? "there is no GPU that can take it"
             : "starting the GPU and uploading should take less than the CPU's search";
}

/// Further columns of the table.
struct VisitColumns {
  std::optional<std::span<const std::int8_t>> outputs;
  std::optional<std::vector<NodeId>> nearest_sources{};
};

/// The leader writes its own rows on all threads, and then those that the other ranks have made.
void write_visits(OutputFile& file, const NodeLabels& labels, const GraphPart& part,
                  std::span<const Visit> visits, const VisitColumns& more) {
  const char after_output = more.nearest_sources ? ',' : '\n';
  const auto format = [&](io::TextBuffer& row, std::size_t i) {
    if (!visits[i].reached()) return;
    io::write_label(row, labels, part.first + static_cast<NodeId>(i), ',');
    row.field(visits[i].depth, ',');
    io::write_label(row, labels, visits[i].parent, more.outputs ? ',' : after_output);
    if (more.outputs) row.field((*more.outputs)[i], after_output);
    if (more.nearest_sources) io::write_label(row, labels, (*more.nearest_sources)[i], '\n');
  };
  io::TextBuffer for_leader;
  if (part.peers.leads()) {
    io::TextWriter writer(file);
    writer.text(fmt::format("node,depth,parent{}{}\n", more.outputs ? ",output" : "",
                            more.nearest_sources ? ",source" : ""));
    writer.rows(visits.size(), format);
  } else {
    for (std::size_t i = 0; i < visits.size(); ++i) format(for_leader, i);
  }
  part.peers.funnel<char>(for_leader.take(), [&](std::span<const char> piece) {
    file.write({piece.data(), piece.size()});
  });
  file.commit();
}

void run_search(const RunArguments& arguments, const Team& team) {
  const bool is_circuit = !arguments.circuit.empty();
  if (team.is_mpi()) {
    if (is_circuit) throw InputError("a circuit cannot be split among ranks; use bfs run");
    require_no_stdin({arguments.sources.file.value_or("")});
  }
  std::vector<std::string> inputs = is_circuit ? arguments.circuit : std::vector{arguments.path};
  if (arguments.sources.file) inputs.push_back(*arguments.sources.file);
  std::optional<OutputFile> output;
  open_csv(output, arguments.output, inputs, arguments.json, team);
  require_one_reader_of_stdin(arguments.path, arguments.sources.file);
  team.peers.agree();

  Stopwatch watch;
  [[maybe_unused]] const auto gpu =
      team.is_mpi() ? std::future<void>()
                    : start_gpu_early(arguments.searcher.device, arguments.searcher.gpu);
  Circuit circuit =
      is_circuit ? read_circuit({inputs[0], inputs[1], inputs[2], inputs[3]}) : Circuit();
  const GraphFile file = is_circuit ? graph_of(circuit, arguments.read.undirected)
                                    : load_graph(arguments.path, arguments.read, team);
  const GraphPart part(arguments.reverse ? file.graph.reversed() : file.graph, team.peers);
  const double read_ms = watch.lap_ms();

  const Query query = make_query(arguments, file.labels, part, circuit);
  const SearcherOptions options = for_one_search(part.rows, arguments.searcher);
  Searcher searcher = make_searcher(part, options, team);
  const SearcherInfo& info = searcher.info();
  RunSummary summary{
      .arguments = arguments,
      .file = file,
      .size = part.size(),
      .query = query,
      .searcher = info,
      .device_reason = explain_device(arguments.searcher.device, options.device, info.device),
      .read_ms = read_ms};
  summary.search_ms = searcher.search(query);
  watch.lap_ms();
  const std::span<const Visit> visits = searcher.visits();
  VisitColumns more{is_circuit ? std::optional(searcher.outputs()) : std::nullopt};
  summary.download_ms = watch.lap_ms();
  if (output) {
    if (arguments.nearest_source) more.nearest_sources = team.nearest_sources(part, visits);
    write_visits(*output, file.labels, part, visits, more);
    summary.write_ms = watch.lap_ms();
  }
  summary.level_sizes = searcher.level_sizes();
  if (query.target != kNoNode) summary.route = part.path_to(visits, query.target);
  if (team.is_mpi()) {
    summary.ranks = {team.peers.size(), team.peers.sum(info.device == Device::gpu ? 1 : 0),
                     team.exchanged_bytes(searcher)};
  }
  summary.report(output && output->is_standard_output());
}

}  // namespace

void add_run_command(CLI::App& app, const Team& team) {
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
  command.callback([arguments, graph, &team] {
    if (graph->count() == 0 && arguments->circuit.empty())
      throw InputError("run needs a GRAPH or --circuit");
    run_search(*arguments, team);
  });
}

}  // namespace bfs::app
