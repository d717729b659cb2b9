#include "graph/run_summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "common/exit_status.hpp"
#include "common/json_output.hpp"
#include "common/printing.hpp"
#include "graph/graph_input.hpp"
#include "io/graph/file_names.hpp"

namespace bfs::app {
namespace {

std::vector<std::string> ids_of(const NodeLabels& labels, std::span<const NodeId> nodes) {
  std::vector<std::string> ids;
  for (const NodeId v : nodes) ids.push_back(labels[v]);
  return ids;
}

std::string describe_levels(std::span<const NodeId> sizes) {
  constexpr std::size_t kEndLevels = 8;
  if (sizes.size() <= 3 * kEndLevels) return fmt::format("{}", fmt::join(sizes, " "));
  const auto widest = std::ranges::max_element(sizes);
  return fmt::format("{} ... {} (widest: {} at depth {})", fmt::join(sizes.first(kEndLevels), " "),
                     fmt::join(sizes.last(kEndLevels), " "), *widest, widest - sizes.begin());
}

bool chose_source(const RunSummary& run) {
  return run.arguments.circuit.empty() && !run.arguments.sources.are_given();
}

std::string describe_sources(const RunSummary& run) {
  constexpr std::size_t kMostListed = 10;
  const std::vector<NodeId>& sources = run.query.sources;
  if (sources.empty() || sources.size() > kMostListed)
    return fmt::format("{} nodes", sources.size());
  return printable(
      fmt::format("{}{}", fmt::join(ids_of(run.file.labels, sources), ", "),
                  chose_source(run) ? " (no --source given: the node of highest degree)" : ""));
}

std::uint64_t total_of(const std::vector<NodeId>& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{0});
}

/// The node of highest degree can lie in a tiny component.
void warn_of_small_reach(const RunSummary& run) {
  const std::uint64_t reached = total_of(run.level_sizes);
  const bool was_stopped = run.level_sizes.size() > run.query.max_depth || !run.route.empty();
  if (!chose_source(run) || was_stopped || 100 * reached >= run.size.nodes) return;
  fmt::print(
      stderr,
      "bfs: warning: the default source reaches only {} of {} nodes; use {}{}another --source\n",
      reached, run.size.nodes,
      run.arguments.read.largest_component ? "" : "--largest-component or ",
      run.size.directed ? "--undirected or " : "");
}

}  // namespace

void RunSummary::report(bool is_stdout_taken) const {
  arguments.json ? print_as_json() : print(is_stdout_taken ? stderr : stdout);
  warn_of_small_reach(*this);
  if (query.target != kNoNode && route.empty()) {
    throw CheckFailed(fmt::format("there is no path to {}{}", printable(file.labels[query.target]),
                                  query.max_depth == kUnreached ? "" : " within --max-depth"));
  }
}

void RunSummary::print(std::FILE* stream) const {
  const bool on_gpu = searcher.device == Device::gpu;
  print_field(stream, "graph",
              fmt::format("{}, {} nodes, {} arcs",
                          arguments.circuit.empty() ? io::format_name(file.format) : "circuit",
                          size.nodes, size.arcs));
  print_origin(stream, file);
  print_field(stream, "direction", describe_direction(file, arguments.reverse));
  print_field(stream, "source", describe_sources(*this));
  print_field(stream, "device", fmt::format("{} ({})", describe_device(searcher), device_reason));
  if (ranks.count != 0) {
    print_field(stream, "ranks",
                fmt::format("{}, of which {} on a GPU; they exchanged {}", ranks.count,
                            ranks.on_gpu, format_bytes(ranks.bytes)));
  }
  print_field(stream, "reached",
              fmt::format("{} nodes in {} levels", total_of(level_sizes), level_sizes.size()));
  print_field(stream, "levels", describe_levels(level_sizes));
  if (!route.empty()) {
    print_field(stream, "path",
                printable(fmt::format("{}", fmt::join(ids_of(file.labels, route),
                                                      arguments.reverse ? " <- " : " -> "))));
  }
  print_field(stream, "read", format_time(read_ms));
  if (on_gpu) {
    print_field(stream, "start GPU", format_time(searcher.start_ms));
    print_field(stream, "upload", format_time(searcher.upload_ms));
  }
  print_field(stream, "prepare",
              format_time(searcher.prepare_ms) +
                  (on_gpu ? fmt::format(", {} of GPU memory, {} at the peak",
                                        format_bytes(searcher.device_bytes),
                                        format_bytes(searcher.peak_device_bytes))
                          : ""));
  print_field(stream, "search", format_time(search_ms));
  if (on_gpu) print_field(stream, "download", format_time(download_ms));
  if (write_ms > 0) print_field(stream, "write", format_time(write_ms));
}

void RunSummary::print_as_json() const {
  Json document = json_document("run");
  document["graph"] =
      graph_json(arguments.circuit.empty() ? arguments.path : arguments.circuit[0], file);
  document["graph"]["nodes"] = size.nodes;
  document["graph"]["arcs"] = size.arcs;
  if (ranks.count != 0) {
    document["ranks"] = ranks.count;
    document["gpu_ranks"] = ranks.on_gpu;
    document["exchanged_bytes"] = ranks.bytes;
  }
  if (!arguments.circuit.empty()) document["graph"]["format"] = "circuit";
  document["reversed"] = arguments.reverse;
  document["sources"] = ids_of(file.labels, query.sources);
  document["device"] = device_name(searcher.gpu_name);
  document["device_reason"] = device_reason;
  document["reached"] = total_of(level_sizes);
  document["level_sizes"] = level_sizes;
  document["path"] = route.empty() ? Json() : Json(ids_of(file.labels, route));
  document["ms"] = {{"read", read_ms},
                    {"start", searcher.start_ms},
                    {"upload", searcher.upload_ms},
                    {"prepare", searcher.prepare_ms},
                    {"search", search_ms},
                    {"download", download_ms},
                    {"write", write_ms}};
  document["device_bytes"] = searcher.device_bytes;
  document["peak_device_bytes"] = searcher.peak_device_bytes;
  document["host_row_bytes"] = searcher.host_row_bytes;
  print_json(document);
}

}  // namespace bfs::app
