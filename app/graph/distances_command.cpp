// bfs distances: the nodes that each of many sources reaches.

#include <fmt/format.h>

#include <memory>

#include "common/options.hpp"
#include "graph/batch_job.hpp"
#include "graph/commands.hpp"
#include "graph/csv_table.hpp"
#include "graph/sources.hpp"

namespace bfs::app {
namespace {

struct DistancesArguments : BatchArguments {
  SourceArguments sources;
  Depth max_depth = kUnreached;
};

/// source,node,depth, a source at a time.
class DistanceTable {
 public:
  DistanceTable(OutputFile& file, const NodeLabels& labels) : labels_(labels), writer_(file) {
    writer_.text("source,node,depth\n");
  }

  void add(NodeId source, std::span<const Distance> found) {
    constexpr std::size_t kHeldRows = 1 << 20;
    for (const Distance distance : found) {
      held_.push_back({source, distance});
      if (held_.size() == kHeldRows) flush();
    }
  }

  void flush() {
    writer_.rows(held_.size(), [&](io::TextBuffer& row, std::size_t i) {
      io::write_label(row, labels_, held_[i].source, ',');
      io::write_label(row, labels_, held_[i].distance.node, ',');
      row.field(held_[i].distance.depth, '\n');
    });
    held_.clear();
  }

 private:
  struct Row {
    NodeId source;
    Distance distance;
  };

  const NodeLabels& labels_;
  io::TextWriter writer_;
  std::vector<Row> held_;  // until there are enough for all threads to format
};

void distances(DistancesArguments arguments) {
  if (!arguments.sources.are_given()) {
    throw InputError("distances needs --source, --source-file or --sample");
  }
  if (!arguments.output && !arguments.json) arguments.output = "-";
  BatchJob job("distances", arguments, arguments.sources.file);
  const std::vector<NodeId> sources = arguments.sources.nodes(job.labels());
  std::optional<DistanceTable> table;
  if (job.output() != nullptr) table.emplace(*job.output(), job.labels());
  std::uint64_t rows = 0;
  job.search("sources", [&](BatchQueries& queries) {
    queries.distances(
        sources,
        [&](std::size_t i, std::span<const Distance> found) {
          rows += found.size();
          if (table) table->add(sources[i], found);
        },
        arguments.max_depth);
  });
  if (table) {
    table->flush();
    job.output()->commit();
  }

  job.add_line("sources", std::to_string(sources.size()));
  job.add_line("reached", fmt::format("{} nodes in all", rows));
  job.json()["sources"] = sources.size();
  job.json()["max_depth"] = arguments.max_depth == kUnreached ? Json() : Json(arguments.max_depth);
  job.json()["rows"] = rows;
  job.print_summary();
}

}  // namespace

void add_distances_command(CLI::App& app, const Team& team) {
  const auto arguments = std::make_shared<DistancesArguments>();
  arguments->team = &team;
  CLI::App& command =
      *app.add_subcommand("distances", "Distances or k-hop neighborhoods from many sources");
  add_source_options(command, arguments->sources, "Where the searches start", true);
  add_number(command, "--max-depth", arguments->max_depth, 0, kMaxNodes, "Stop at this depth");
  add_batch_options(command, *arguments, "source,node,depth");
  command.footer(R"(Examples:
  bfs distances roads.mtx --source 1,50,900 --output distances.csv
  bfs distances friends.csv --source-file people.txt --max-depth 2)");
  command.callback([arguments] { distances(*arguments); });
}

}  // namespace bfs::app
