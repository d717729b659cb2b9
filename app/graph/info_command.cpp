// bfs info: what a graph file holds.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "common/json_output.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "graph/commands.hpp"
#include "graph/graph_facts.hpp"
#include "graph/graph_input.hpp"
#include "io/graph/file_names.hpp"
#include "search/estimates.hpp"

namespace bfs::app {
namespace {

struct InfoArguments {
  std::string path;
  ReadOptions read;
  bool json = false;
};

/// Element 0 counts the nodes of out-degree 0, and element k those from 2^(k-1) to 2^k - 1.
std::vector<NodeId> degree_histogram(const Graph& graph) {
  std::vector<NodeId> counts;
  for (NodeId v = 0; v < graph.node_count(); ++v) {
    const auto bin = static_cast<std::size_t>(std::bit_width(graph.out()[v].size()));
    if (bin >= counts.size()) counts.resize(bin + 1);
    ++counts[bin];
  }
  return counts;
}

std::uint64_t lowest_degree(std::size_t bin) { return (std::uint64_t{1} << bin) / 2; }
std::uint64_t highest_degree(std::size_t bin) { return (std::uint64_t{1} << bin) - 1; }

void print_info_json(const std::string& path, const GraphFile& file) {
  Json document = json_document("info");
  document["graph"] = graph_json(path, file);
  document["out_degrees"] = Json::array();
  const std::vector<NodeId> histogram = degree_histogram(file.graph);
  for (std::size_t bin = 0; bin < histogram.size(); ++bin) {
    document["out_degrees"].push_back(
        {{"from", lowest_degree(bin)}, {"to", highest_degree(bin)}, {"nodes", histogram[bin]}});
  }
  document["memory_bytes"] = {{"csr", csr_bytes(file.graph)},
                              {"cpu", most_search_bytes(file.graph, Device::cpu)},
                              {"gpu", most_search_bytes(file.graph, Device::gpu)}};
  print_json(document);
}

void print_histogram(const std::vector<NodeId>& histogram) {
  fmt::print("\n{:>21} {:>11}\n", "out-degree", "nodes");
  const std::uint64_t most = std::ranges::max(histogram);
  for (std::size_t bin = 0; bin < histogram.size(); ++bin) {
    const std::string range = bin < 2
                                  ? std::to_string(bin)
                                  : fmt::format("{}-{}", lowest_degree(bin), highest_degree(bin));
    fmt::print("{:>21} {:>11} {}\n", range, histogram[bin], format_bar(histogram[bin], most));
  }
}

void print_info(const GraphFile& file) {
  const Graph& graph = file.graph;
  print_field(stdout, "format", io::format_name(file.format));
  print_origin(stdout, file);
  print_field(stdout, "direction", describe_direction(file));
  print_field(stdout, "nodes", std::to_string(graph.node_count()));
  print_field(stdout, "arcs",
              fmt::format("{}{}", graph.arc_count(), graph.directed() ? "" : " (2 an edge)"));
  print_field(stdout, "dropped",
              fmt::format("{} loops, {} repeats", file.loops_dropped, file.repeats_dropped));
  print_field(stdout, "memory",
              fmt::format("a search needs up to {} on the CPU, {} on the GPU",
                          format_bytes(most_search_bytes(graph, Device::cpu)),
                          format_bytes(most_search_bytes(graph, Device::gpu))));
  if (graph.node_count() == 0) return;
  print_field(stdout, "ids",
              file.labels.are_names() ? "names"
                                      : fmt::format("integers from {} to {}", file.labels[0],
                                                    file.labels[graph.node_count() - 1]));
  print_histogram(degree_histogram(graph));
}

}  // namespace

void add_info_command(CLI::App& app) {
  const auto arguments = std::make_shared<InfoArguments>();
  CLI::App& command = *app.add_subcommand("info", "Describe a graph file");
  add_path(command, "GRAPH", arguments->path, "A graph file, or - for standard input");
  add_read_options(command, arguments->read);
  command.add_flag("--json", arguments->json, "Print JSON");
  command.footer("Example:\n  bfs info wiki-Vote.txt.gz");
  command.callback([arguments] {
    const GraphFile file = load_graph(arguments->path, arguments->read);
    if (arguments->json) {
      print_info_json(arguments->path, file);
    } else {
      print_info(file);
    }
  });
}

}  // namespace bfs::app
