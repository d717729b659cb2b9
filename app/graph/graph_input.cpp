#include "graph/graph_input.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "base/integers.hpp"
#include "bfs/error.hpp"
#include "common/gpu.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "gpu/generate.hpp"

namespace bfs::app {
namespace {

/// One line on the terminal that rewrites itself, and is gone at the end.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (shown_) std::fputs("\r\033[K", stderr);
  }

  void update(std::uint64_t done, std::uint64_t total) {
    const auto now = std::chrono::steady_clock::now();
    const bool is_complete = done == total;
    if (now < next_ && !(shown_ && is_complete)) return;
    next_ = now + kPause;
    shown_ = true;
    fmt::print(stderr, "\r\033[Kread {}{}{}", format_bytes(done),
               total == 0 ? "" : " of " + format_bytes(total),
               is_complete ? ", building the graph" : "");
  }

 private:
  static constexpr std::chrono::milliseconds kPause{200};
  std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now() + kPause;
  bool shown_ = false;
};

GraphFile read_with_progress(const std::string& path, ReadOptions options) {
  ProgressLine line;
  if (isatty(STDERR_FILENO) != 0) {
    options.progress = [&](std::uint64_t done, std::uint64_t total) { line.update(done, total); };
  }
  return read_graph(path, options);
}

}  // namespace

void add_read_options(CLI::App& command, ReadOptions& options) {
  command.add_flag("--undirected", options.undirected, "Make every arc go both ways");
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
  add_threads_option(command);
}

void add_recipe_options(CLI::App& command, GraphRecipe& recipe) {
  constexpr unsigned kLargestEdgeFactor = 1 << 20;
  add_number(command, "--edge-factor", recipe.edge_factor, 1, kLargestEdgeFactor,
             "Edges drawn for each node of kron and uniform (default: 16)");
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

GraphFile load_graph(const std::string& path, const ReadOptions& options) {
  GraphFile file = read_with_progress(path, options);
  for (const std::string& warning : file.warnings) {
    fmt::print(stderr, "bfs: warning: {}: {}\n", path, warning);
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
                           const ReadOptions& options) {
  const std::optional<GraphRecipe> named = recipe_named(name, recipe);
  if (!named) return load_graph(name, options);
  const Graph graph = generate_graph_on(*named, Device::automatic, {}, note_fallback);
  return {.graph = graph, .labels = NodeLabels(graph.node_count())};
}

std::string describe_direction(const GraphFile& file) {
  return fmt::format("{} ({})", file.graph.directed() ? "directed" : "undirected",
                     file.direction_reason);
}

NodeId find_node(const NodeLabels& labels, const std::string& id, const char* role) {
  const NodeId node = labels.find(id);
  if (node != kNoNode) return node;
  std::string hint = "which has no nodes";
  if (labels.size() > 0) {
    hint = labels.are_names()
               ? fmt::format("whose ids are names such as '{}'", printable(labels[0]))
               : fmt::format("whose {} ids run from {} to {}", labels.size(), labels[0],
                             labels[labels.size() - 1]);
  }
  throw InputError(fmt::format("{} '{}' is not in the graph, {}", role, printable(id), hint));
}

std::vector<NodeId> find_sources(const NodeLabels& labels, const std::vector<std::string>& lists) {
  std::vector<NodeId> sources;
  for (const std::string& list : lists) {
    const bool is_one_id = labels.find(list) != kNoNode;  // a name may hold a comma
    for (std::size_t first = 0, last = 0; first <= list.size(); first = last + 1) {
      last = is_one_id ? list.size() : std::min(list.find(',', first), list.size());
      sources.push_back(find_node(labels, list.substr(first, last - first), "source"));
    }
  }
  return sources;
}

void report_written(const std::string& path, const Graph& graph, bool wrote_ids) {
  fmt::print(stderr, "wrote {} nodes and {} arcs to {}{}\n", graph.node_count(), graph.arc_count(),
             path, wrote_ids ? fmt::format(", and their ids to {}.ids", path) : "");
}

}  // namespace bfs::app
