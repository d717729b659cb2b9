#include "graph/graph_input.hpp"

#include <fmt/format.h>

#include "base/integers.hpp"
#include "bfs/error.hpp"
#include "bfs/subgraph.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "common/progress_line.hpp"
#include "io/graph/file_names.hpp"

namespace bfs::app {
namespace {

GraphFile read_with_progress(const std::string& path, ReadOptions options, const Team& team) {
  if (team.is_mpi()) return team.read(path, options);
  ProgressLine line;
  options.progress = [&](std::uint64_t done, std::uint64_t total) {
    const bool ends_shown_line = line.is_shown() && done == total;
    if (!line.is_due() && !ends_shown_line) return;
    line.show(fmt::format("read {}{}{}", format_bytes(done),
                          total == 0 ? "" : " of " + format_bytes(total),
                          done == total ? ", building the graph" : ""));
  };
  return team.read(path, options);
}

}  // namespace

void add_read_options(CLI::App& command, ReadOptions& options) {
  command.add_flag("--undirected", options.undirected, "Make every arc go both ways");
  command.add_flag("--largest-component", options.largest_component,
                   "Keep only the largest component, where arcs count in either direction");
  add_choice(command, "--format", options.format,
             {{"auto", GraphFormat::automatic},
              {"edges", GraphFormat::edge_list},
              {"mtx", GraphFormat::matrix_market},
              {"dimacs", GraphFormat::dimacs},
              {"metis", GraphFormat::metis},
              {"sg", GraphFormat::serialized}},
             "The input's format (default: by its content, then its name)");
  add_choice(command, "--header", options.header,
             {{"auto", Header::automatic}, {"yes", Header::present}, {"no", Header::absent}},
             "Whether an edge list's first row is a heading");
  const auto take_columns = [&options](const std::string& text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos || comma == 0 || comma + 1 == text.size()) {
      throw CLI::ValidationError("--columns", "expected FROM,TO, such as 1,3 or user,friend");
    }
    options.from_column = text.substr(0, comma);
    options.to_column = text.substr(comma + 1);
  };
  command
      .add_option_function<std::string>(
          "--columns", take_columns, "An edge list's two columns, by heading or by position from 1")
      ->type_name("FROM,TO");
  const auto take_delimiter = [&options](std::string text) {
    if (text == "tab" || text == "\\t") text = "\t";
    if (text == "space") text = " ";
    if (text.size() != 1 || std::string_view("\"\n\r").find(text[0]) != std::string_view::npos ||
        is_digit(text[0])) {
      throw CLI::ValidationError("--delimiter", "expected one mark, or tab or space");
    }
    options.delimiter = text[0];
  };
  command
      .add_option_function<std::string>(
          "--delimiter", take_delimiter,
          "What separates an edge list's columns: one mark, tab or space")
      ->type_name("MARK");
  command.add_option("--member", options.member, "Which file of an archive is the graph")
      ->type_name("NAME");
  add_threads_option(command);
}

void add_recipe_options(CLI::App& command, GraphRecipe& recipe) {
  constexpr unsigned kLargestEdgeFactor = 1 << 20;
  add_number(command, "--edge-factor", recipe.edge_factor, 1, kLargestEdgeFactor,
             "Edges drawn for each node of kron, uniform and social (default: 16)");
  add_seed_option(command, recipe.seed);
  command.add_flag("--shuffle", recipe.shuffled, "Renumber the generated nodes at random");
  command.add_flag("--directed", recipe.directed, "Keep each generated edge one way only");
}

void add_output_format_option(CLI::App& command, GraphFormat& format) {
  add_choice(command, "--to", format,
             {{"edges", GraphFormat::edge_list},
              {"mtx", GraphFormat::matrix_market},
              {"sg", GraphFormat::serialized}},
             "The output's format (default: by its name)");
}

GraphFile load_graph(const std::string& path, const ReadOptions& options, const Team& team) {
  GraphFile file = read_with_progress(path, options, team);
  for (const std::string& warning : file.warnings) {
    fmt::print(stderr, "bfs: warning: {}: {}\n", path, warning);
  }
  if (options.largest_component) {
    fmt::print(stderr, "bfs: kept the largest component: {} of {} nodes\n", file.graph.node_count(),
               file.graph.node_count() + file.nodes_dropped);
  }
  return file;
}

std::optional<GraphRecipe> recipe_named(const std::string& name, GraphRecipe recipe) {
  for (const GeneratedKind& kind : kGeneratedKinds) {
    const std::string prefix = std::string(kind.name) + ':';
    if (!name.starts_with(prefix)) continue;
    const std::optional<std::uint64_t> size = parse_count(name.substr(prefix.size()));
    if (!size || *size > kMaxNodes)
      throw InputError(name + ": expected KIND:SIZE, such as kron:22");
    recipe.kind = kind.kind;
    recipe.size = static_cast<unsigned>(*size);
    return recipe;
  }
  return std::nullopt;
}

GraphFile generate_or_load(const std::string& name, const GraphRecipe& recipe,
                           const ReadOptions& options, const GpuOptions& gpu, const Team& team) {
  const std::optional<GraphRecipe> named = recipe_named(name, recipe);
  const bool is_refused = team.is_mpi() && options.largest_component;  // the reader says why
  if (!named || is_refused) return load_graph(name, options, team);
  const Graph graph = team.generate(*named, Device::automatic, gpu);
  const NodeLabels labels(EdgeRecipe(*named).nodes());
  if (!options.largest_component) return {graph, labels};
  const std::vector<NodeId> kept = largest_component(graph);
  if (kept.size() == graph.node_count()) return {graph, labels};
  return {subgraph(graph, kept), subgraph(labels, kept)};
}

std::string describe_direction(const GraphFile& file, bool is_reversed) {
  return fmt::format("{} ({}){}", file.graph.directed() ? "directed" : "undirected",
                     file.direction_reason, is_reversed ? ", searched in reverse" : "");
}

void print_origin(std::FILE* stream, const GraphFile& file) {
  if (!file.member.empty()) print_field(stream, "member", printable(file.member));
  if (const EdgeColumns& columns = file.columns; columns.from != 0) {
    const auto column = [](std::size_t position, const std::string& heading) {
      return heading.empty() ? std::to_string(position) : fmt::format("{} ({})", position, heading);
    };
    const Edge first = columns.first_edge;
    print_field(
        stream, "columns",
        printable(fmt::format("{} and {}{}", column(columns.from, columns.from_heading),
                              column(columns.to, columns.to_heading),
                              first.from == kNoNode
                                  ? ""
                                  : fmt::format("; the first edge is {} -> {}",
                                                file.labels[first.from], file.labels[first.to]))));
  }
  if (!file.ids_path.empty()) print_field(stream, "ids from", printable(file.ids_path));
}

void open_csv(std::optional<OutputFile>& file, const std::optional<std::string>& path,
              const std::vector<std::string>& inputs, bool prints_json, const Team& team) {
  if (!path) return;
  io::require_fitting_name(*path, "CSV");
  file.emplace(team.own_output(*path));
  for (const std::string& input : inputs)
    file->require_distinct_from(io::files_behind(input), "an input");
  if (file->is_standard_output() && prints_json) {
    throw InputError("--json and the CSV cannot share standard output");
  }
}

void require_one_reader_of_stdin(const std::string& graph, const std::optional<std::string>& list) {
  if (graph == "-" && list == "-") throw InputError("only one file can come from standard input");
}

void require_no_stdin(const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    std::error_code ignored;
    if (input == "-" || std::filesystem::is_other(input, ignored)) {
      throw InputError(input + ": every rank reads the inputs, so they cannot be pipes");
    }
  }
}

void report_written(const std::string& path, NodeId nodes, EdgeCount arcs, bool wrote_ids) {
  fmt::print(stderr, "wrote {} nodes and {} arcs to {}{}\n", nodes, arcs, path,
             wrote_ids ? fmt::format(", and their ids to {}.ids", path) : "");
}

}  // namespace bfs::app
