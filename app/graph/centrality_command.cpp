// bfs centrality: closeness, harmonic centrality and eccentricity, from a search at each source.

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/arithmetic.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "graph/batch_job.hpp"
#include "graph/commands.hpp"
#include "graph/csv_table.hpp"
#include "graph/sources.hpp"

namespace bfs::app {
namespace {

struct CentralityArguments : BatchArguments {
  SourceArguments sources;
  Depth max_depth = kUnreached;
  NodeId top = 5;
};

void write_centralities(OutputFile& file, const NodeLabels& labels, std::span<const NodeId> sources,
                        std::span<const Centrality> totals) {
  constexpr const char* kHeading = "node,reached,depth_sum,eccentricity,closeness,harmonic\n";
  write_table(file, kHeading, sources.size(), [&](io::TextBuffer& row, std::size_t i) {
    io::write_label(row, labels, sources[i], ',');
    row.field(totals[i].reached, ',');
    row.field(totals[i].depth_sum, ',');
    row.field(totals[i].eccentricity, ',');
    row.field(totals[i].closeness, ',');
    row.field(totals[i].harmonic, '\n');
  });
}

/// The positions of the distinct sources of highest closeness; of equals, the first.
std::vector<std::size_t> top_sources(std::span<const NodeId> sources,
                                     std::span<const Centrality> totals, NodeId nodes,
                                     std::size_t count) {
  std::vector<bool> is_listed(nodes);
  std::vector<std::size_t> top;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (!is_listed[sources[i]]) top.push_back(i);
    is_listed[sources[i]] = true;
  }
  const auto end = top.begin() + static_cast<std::ptrdiff_t>(std::min(count, top.size()));
  std::ranges::partial_sort(top, end, {},
                            [&](std::size_t i) { return std::pair(-totals[i].closeness, i); });
  top.erase(end, top.end());
  return top;
}

void add_top(BatchJob& job, std::span<const NodeId> sources, std::span<const Centrality> totals,
             std::size_t count) {
  Json& top = job.json()["top"] = Json::array();
  for (const std::size_t i : top_sources(sources, totals, job.graph().node_count(), count)) {
    const std::string id = job.labels()[sources[i]];
    job.add_line(top.empty() ? "top" : "",
                 fmt::format("{}: closeness {:.6g}, harmonic {:.6g}, eccentricity {}, reached {}",
                             printable(id), totals[i].closeness, totals[i].harmonic,
                             totals[i].eccentricity, totals[i].reached));
    top.push_back({{"node", id},
                   {"reached", totals[i].reached},
                   {"depth_sum", totals[i].depth_sum},
                   {"eccentricity", totals[i].eccentricity},
                   {"closeness", totals[i].closeness},
                   {"harmonic", totals[i].harmonic}});
  }
}

void add_histogram(BatchJob& job, std::span<const std::uint64_t> counts) {
  constexpr std::size_t kMostBars = 16;
  const std::size_t width = ceil_div(counts.size() - 1, kMostBars);
  std::vector<std::uint64_t> bars(ceil_div(counts.size() - 1, width));
  for (std::size_t depth = 1; depth < counts.size(); ++depth)
    bars[(depth - 1) / width] += counts[depth];
  const std::uint64_t most = std::ranges::max(bars);
  for (std::size_t i = 0; i < bars.size(); ++i) {
    const std::size_t first = i * width + 1;
    const std::size_t last = std::min(first + width, counts.size()) - 1;
    job.add_line(
        i == 0 ? "distances" : "",
        fmt::format("{:>11} {:>14} {}",
                    first == last ? std::to_string(first) : fmt::format("{}-{}", first, last),
                    bars[i], format_bar(bars[i], most)));
  }
}

void add_distances(BatchJob& job, const Centralities& result, const char* basis) {
  const std::vector<std::uint64_t>& counts = result.histogram;
  double pairs = 0;
  double sum = 0;
  for (std::size_t depth = 1; depth < counts.size(); ++depth) {
    pairs += static_cast<double>(counts[depth]);
    sum += static_cast<double>(counts[depth]) * static_cast<double>(depth);
  }
  job.json()["histogram"] = counts;
  job.json()["mean_path_length"] = pairs == 0 ? Json() : Json(sum / pairs);
  job.json()["effective_diameter"] = result.effective_diameter();
  if (pairs == 0) return;
  add_histogram(job, counts);
  job.add_line("mean path",
               fmt::format("{:.6g}, over {:.0f} pairs that have one{}", sum / pairs, pairs, basis));
  job.add_line("90% within",
               fmt::format("{:.6g}, the effective diameter", result.effective_diameter()));
}

void centrality(const CentralityArguments& arguments) {
  BatchJob job("centrality", arguments, arguments.sources.file);
  const NodeId nodes = job.graph().node_count();
  const std::vector<NodeId> sources = arguments.sources.nodes_or_all(job.labels());
  const Centralities result = job.search("sources", [&](BatchQueries& queries) {
    return queries.centrality(sources, arguments.max_depth);
  });
  if (!job.leads()) return;
  if (job.output() != nullptr) {
    write_centralities(*job.output(), job.labels(), sources, result.by_source);
  }

  const bool is_sample = arguments.sources.sample && sources.size() < nodes;
  const bool is_chosen = arguments.sources.are_given() && !arguments.sources.sample;
  std::string which = "every node";
  const char* basis = "";
  if (is_sample) {
    which = fmt::format("a sample of the {} nodes, with seed {}", nodes, arguments.sources.seed);
    basis = "; estimated from the sample";
  } else if (is_chosen) {
    which = "as given; what follows is of this sample of the nodes only";
    basis = ", from these sources";
  }
  job.add_line("sources", fmt::format("{}, {}", sources.size(), which));
  job.json()["sources"] = sources.size();
  job.json()["sampled"] = is_sample || is_chosen;
  const bool has_limit = arguments.max_depth != kUnreached;
  job.json()["max_depth"] = has_limit ? Json(arguments.max_depth) : Json();
  if (has_limit) {
    job.add_line("max depth",
                 fmt::format("{}; farther nodes count as not reached", arguments.max_depth));
  }
  add_top(job, sources, result.by_source, arguments.top);
  add_distances(job, result, basis);
  job.print_summary();
}

}  // namespace

void add_centrality_command(CLI::App& app, const Team& team) {
  const auto arguments = std::make_shared<CentralityArguments>();
  arguments->team = &team;
  CLI::App& command = *app.add_subcommand(
      "centrality", "Closeness, harmonic centrality and eccentricity of many nodes");
  add_source_options(command, arguments->sources, "The nodes to measure (default: all)", true);
  add_number(command, "--max-depth", arguments->max_depth, 0, kMaxNodes,
             "Count only the nodes within this distance");
  add_number(command, "--top", arguments->top, 0, kMaxNodes,
             "How many nodes of highest closeness the summary lists (default: 5)");
  add_batch_options(command, *arguments, "node,reached,depth_sum,eccentricity,closeness,harmonic");
  command.footer(R"(Examples:
  bfs centrality friends.csv --undirected --output closeness.csv
  bfs centrality friends.csv --undirected --max-depth 2 --top 20
  bfs centrality web.sg --reverse --sample 10000)");
  command.callback([arguments] { centrality(*arguments); });
}

}  // namespace bfs::app
