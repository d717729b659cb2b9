// bfs diameter: the greatest finite distance.

#include <fmt/format.h>

#include <memory>

#include "common/printing.hpp"
#include "graph/batch_job.hpp"
#include "graph/commands.hpp"
#include "graph/csv_table.hpp"

namespace bfs::app {
namespace {

void diameter(const BatchArguments& arguments) {
  BatchJob job("diameter", arguments);
  const Diameter found = job.search(
      "nodes settled", [](BatchQueries& queries) { return queries.searcher.diameter(); });
  const bool has_nodes = found.ends.source != kNoNode;
  if (job.output() != nullptr) {
    write_pair_distances(*job.output(), job.labels(), {&found.ends, has_nodes ? 1U : 0U},
                         {&found.length, 1});
  }
  Json& document = job.json();
  document["diameter"] = found.length;
  document["source"] = has_nodes ? Json(job.labels()[found.ends.source]) : Json();
  document["target"] = has_nodes ? Json(job.labels()[found.ends.target]) : Json();
  document["searches"] = found.searches;
  job.add_line("diameter", has_nodes ? printable(fmt::format("{}, from {} to {}", found.length,
                                                             job.labels()[found.ends.source],
                                                             job.labels()[found.ends.target]))
                                     : "0; the graph has no nodes");
  job.add_line("searches", std::to_string(found.searches));
  job.print_summary();
}

}  // namespace

void add_diameter_command(CLI::App& app) {
  const auto arguments = std::make_shared<BatchArguments>();
  CLI::App& command =
      *app.add_subcommand("diameter", "The greatest finite distance, and a pair that has it");
  add_batch_options(command, *arguments, "source,target,distance");
  command.footer("Example:\n  bfs diameter friends.csv --undirected");
  command.callback([arguments] { diameter(*arguments); });
}

}  // namespace bfs::app
