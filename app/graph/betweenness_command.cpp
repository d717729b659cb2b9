// bfs betweenness: how many shortest paths run through each node, or along each edge.

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <numeric>

#include "common/options.hpp"
#include "common/printing.hpp"
#include "graph/batch_job.hpp"
#include "graph/commands.hpp"
#include "graph/csv_table.hpp"
#include "graph/sources.hpp"

namespace bfs::app {
namespace {

struct BetweennessArguments : BatchArguments {
  SourceArguments sources;
  BetweennessOptions options;
  unsigned top = 5;
};

/// The scores with what they belong to.
struct ScoreTable {
  ScoreTable(const BatchJob& job, const BetweennessArguments& arguments, Betweenness found,
             std::size_t source_count)
      : scores(std::move(found)),
        nodes(job.graph().node_count()),
        sources(source_count),
        is_estimate(arguments.sources.sample && sources < nodes) {
    for (NodeId u = 0; arguments.options.of_edges && u < nodes; ++u) {
      const bool directed = job.graph().directed();
      for (const NodeId v : job.graph().out()[u]) {
        if (directed || u < v)
          edges.push_back(directed && arguments.reverse ? Edge{v, u} : Edge{u, v});
      }
    }
  }

  [[nodiscard]] double operator[](std::size_t i) const {
    return is_estimate ? scores[i] * nodes / static_cast<double>(sources) : scores[i];
  }

  Betweenness scores;
  std::vector<Edge> edges;  // as the file has them; empty for the scores of nodes
  NodeId nodes;
  std::size_t sources;
  bool is_estimate;
};

void write_scores(OutputFile& file, const NodeLabels& labels, const ScoreTable& table,
                  bool of_edges) {
  const char* const heading = of_edges ? "source,target,betweenness\n" : "node,betweenness\n";
  write_table(file, heading, table.scores.size(), [&](io::TextBuffer& row, std::size_t i) {
    if (of_edges) io::write_label(row, labels, table.edges[i].from, ',');
    io::write_label(row, labels, of_edges ? table.edges[i].to : static_cast<NodeId>(i), ',');
    row.field(table[i], '\n');
  });
}

void add_top_scores(BatchJob& job, const ScoreTable& table, std::size_t count) {
  std::vector<std::size_t> order(table.scores.size());
  std::iota(order.begin(), order.end(), 0);
  const std::span shown = std::span(order).first(std::min(count, order.size()));
  std::ranges::partial_sort(order, order.begin() + std::ssize(shown), {}, [&](std::size_t i) {
    return std::pair(-table.scores.sums[i].units, i);
  });
  Json& top = job.json()["top"] = Json::array();
  for (const std::size_t i : shown) {
    Json entry;
    std::string name;
    if (table.edges.empty()) {
      entry["node"] = name = job.labels()[static_cast<NodeId>(i)];
    } else {
      entry["source"] = job.labels()[table.edges[i].from];
      entry["target"] = job.labels()[table.edges[i].to];
      name = fmt::format("{} {} {}", job.labels()[table.edges[i].from],
                         job.graph().directed() ? "->" : "--", job.labels()[table.edges[i].to]);
    }
    entry["betweenness"] = table[i];
    std::string line = fmt::format("{}: {:.6g}", printable(name), table[i]);
    if (table.is_estimate && table.sources > 1) {
      const double error = table.scores.standard_error(i, table.sources, table.nodes);
      entry["standard_error"] = error;
      line += fmt::format(", with a standard error of {:.2g}", error);
    }
    job.add_line(top.empty() ? "top" : "", line);
    top.push_back(entry);
  }
}

void betweenness(BetweennessArguments arguments) {
  if (arguments.sources.sample == 0U) throw InputError("an estimate needs a --sample of 1 or more");
  BatchJob job("betweenness", arguments, arguments.sources.file);
  const NodeId nodes = job.graph().node_count();
  const std::vector<NodeId> sources = arguments.sources.nodes_or_all(job.labels());
  arguments.options.with_errors = arguments.sources.sample.has_value();
  Betweenness found = job.search("sources", [&](BatchQueries& queries) {
    return queries.betweenness(sources, arguments.options);
  });
  if (!job.leads()) return;
  const ScoreTable table(job, arguments, std::move(found), sources.size());
  if (job.output() != nullptr)
    write_scores(*job.output(), job.labels(), table, arguments.options.of_edges);

  const bool is_chosen = arguments.sources.are_given() && !arguments.sources.sample;
  std::string which = is_chosen ? "as given; the scores are their share alone" : "every node";
  if (table.is_estimate) {
    which = fmt::format("a sample of the {} nodes, with seed {}; the scores are estimates", nodes,
                        arguments.sources.seed);
  }
  job.add_line("sources", fmt::format("{}, {}", sources.size(), which));
  job.json()["sources"] = sources.size();
  job.json()["estimated"] = table.is_estimate;
  job.json()["normalized"] = arguments.options.normalized;
  add_top_scores(job, table, arguments.top);
  job.print_summary();
}

}  // namespace

void add_betweenness_command(CLI::App& app, const Team& team) {
  const auto arguments = std::make_shared<BetweennessArguments>();
  arguments->team = &team;
  CLI::App& command =
      *app.add_subcommand("betweenness", "How many shortest paths run through each node or edge");
  add_source_options(command, arguments->sources, "Count only the paths from these (default: all)",
                     true);
  command.add_flag("--edges", arguments->options.of_edges, "Score the edges, not the nodes");
  command.add_flag("--normalized", arguments->options.normalized, "Divide by the number of pairs");
  add_number(command, "--top", arguments->top, 0, kMaxNodes,
             "How many of the highest to show (default: 5)");
  add_batch_options(command, *arguments, "node,betweenness or source,target,betweenness");
  command.footer(R"(Examples:
  bfs betweenness friends.csv --undirected --output brokers.csv
  bfs betweenness streets.mtx --edges --sample 2000)");
  command.callback([arguments] { betweenness(*arguments); });
}

}  // namespace bfs::app
