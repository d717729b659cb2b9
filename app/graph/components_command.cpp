// bfs components: the parts into which a graph falls.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "graph/batch_job.hpp"
#include "graph/commands.hpp"
#include "graph/csv_table.hpp"

namespace bfs::app {
namespace {

struct ComponentsArguments : BatchArguments {
  bool strong = false;
};

void write_components(OutputFile& file, const NodeLabels& labels, std::span<const NodeId> of_node) {
  write_table(file, "node,component\n", of_node.size(), [&](io::TextBuffer& row, std::size_t v) {
    io::write_label(row, labels, static_cast<NodeId>(v), ',');
    row.field(of_node[v], '\n');
  });
}

void components(const ComponentsArguments& arguments) {
  constexpr std::ptrdiff_t kShownSizes = 10;
  BatchJob job("components", arguments);
  const Components found = job.search("nodes", [&](BatchQueries& queries) {
    return arguments.strong ? queries.searcher.strong_components() : queries.searcher.components();
  });
  if (job.output() != nullptr) write_components(*job.output(), job.labels(), found.of_node);

  const std::vector largest(found.sizes.begin(),
                            found.sizes.begin() + std::min(kShownSizes, std::ssize(found.sizes)));
  const auto singles = std::ranges::count(found.sizes, 1U);
  job.json()["strong"] = arguments.strong;
  job.json()["components"] = found.sizes.size();
  job.json()["single_nodes"] = singles;
  job.json()["largest"] = largest;
  const char* const kind = arguments.strong ? " strong" : " weak";
  job.add_line("components", fmt::format("{}{}, {} of them with one node", found.sizes.size(),
                                         job.graph().directed() ? kind : "", singles));
  if (!largest.empty()) job.add_line("largest", fmt::format("{} nodes", fmt::join(largest, ", ")));
  job.print_summary();
}

}  // namespace

void add_components_command(CLI::App& app) {
  const auto arguments = std::make_shared<ComponentsArguments>();
  CLI::App& command =
      *app.add_subcommand("components", "The connected parts of a graph, the largest first");
  command.add_flag("--strong", arguments->strong,
                   "Join two nodes only if each reaches the other along the arcs");
  add_batch_options(command, *arguments, "node,component");
  command.remove_option(command.get_option("--method"));
  command.footer("Example:\n  bfs components links.csv --strong --output parts.csv");
  command.callback([arguments] { components(*arguments); });
}

}  // namespace bfs::app
