// bfs paths: distances and shortest paths between many pairs.

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "graph/batch_job.hpp"
#include "graph/commands.hpp"
#include "graph/csv_table.hpp"
#include "graph/sources.hpp"
#include "io/graph/delimited_row.hpp"
#include "io/graph/node_lists.hpp"

namespace bfs::app {
namespace {

struct PathsArguments : BatchArguments {
  std::string pairs;
  bool lists_paths = false;
};

/// Its ids with spaces between them, each quoted as in CSV if need be.
std::string path_field(const NodeLabels& labels, std::span<const NodeId> path) {
  std::string ids;
  for (const NodeId v : path) {
    if (!ids.empty()) ids += ' ';
    ids += labels.are_names() ? io::quoted_field(io::guarded_name(labels[v])) : labels[v];
  }
  // To a spreadsheet "-5 -7" would be a formula.
  if (ids.starts_with('-') && path.size() > 1) ids.insert(0, "'");
  return labels.are_names() ? io::quoted_field(ids) : ids;
}

std::vector<Depth> list_paths(BatchJob& job, std::span<const Pair> pairs) {
  std::vector<Depth> distances(pairs.size(), kUnreached);
  io::TextWriter writer(*job.output());
  writer.text("source,target,distance,path\n");
  job.search("pairs", [&](BatchQueries& queries) {
    queries.paths(pairs, [&](std::size_t i, std::span<const NodeId> path) {
      if (!path.empty()) distances[i] = static_cast<Depth>(path.size() - 1);
      write_pair(writer, job.labels(), pairs[i], distances[i], ',');
      writer.text(path_field(job.labels(), path) + '\n');
    });
  });
  writer.finish();
  job.output()->commit();
  return distances;
}

std::vector<Depth> list_distances(BatchJob& job, std::span<const Pair> pairs) {
  std::vector<Depth> distances =
      job.search("pairs", [&](BatchQueries& queries) { return queries.pair_distances(pairs); });
  if (job.output() != nullptr && job.leads())
    write_pair_distances(*job.output(), job.labels(), pairs, distances);
  return distances;
}

void paths(PathsArguments arguments) {
  if (!arguments.output && !arguments.json) arguments.output = "-";
  if (arguments.lists_paths && !arguments.output) {
    throw InputError("--paths go in the CSV; with --json, give --output FILE");
  }
  BatchJob job("paths", arguments, arguments.pairs);
  std::vector<std::string> warnings;
  const std::vector<Pair> pairs = io::read_pairs(arguments.pairs, job.labels(), warnings);
  print_warnings(warnings);
  std::vector<Depth> distances =
      arguments.lists_paths ? list_paths(job, pairs) : list_distances(job, pairs);

  std::erase(distances, kUnreached);
  job.add_line("pairs", fmt::format("{}, of which {} have a path", pairs.size(), distances.size()));
  job.json()["pairs"] = pairs.size();
  job.json()["connected"] = distances.size();
  job.json()["longest"] = distances.empty() ? Json() : Json(std::ranges::max(distances));
  if (!distances.empty()) job.add_line("longest", std::to_string(std::ranges::max(distances)));
  job.print_summary();
}

}  // namespace

void add_paths_command(CLI::App& app, const Team& team) {
  const auto arguments = std::make_shared<PathsArguments>();
  arguments->team = &team;
  CLI::App& command = *app.add_subcommand("paths", "Shortest paths between many pairs of nodes");
  command.add_option("--pairs", arguments->pairs, "A table of sources and targets")
      ->required()
      ->type_name("FILE");
  command.add_flag("--paths", arguments->lists_paths, "Add a column with each path's nodes");
  add_batch_options(command, *arguments, "source,target,distance");
  command.footer("Example:\n  bfs paths roads.mtx --pairs trips.csv --paths --output routes.csv");
  command.callback([arguments] { paths(*arguments); });
}

}  // namespace bfs::app
