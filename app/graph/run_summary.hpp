#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "bfs/graph_file.hpp"
#include "bfs/search.hpp"
#include "graph/graph_facts.hpp"
#include "graph/sources.hpp"

namespace bfs::app {

struct RunArguments {
  std::string path;
  std::vector<std::string> circuit;
  ReadOptions read;
  SourceArguments sources;
  std::optional<std::string> target;
  Depth max_depth = kUnreached;
  bool reverse = false;
  SearcherOptions searcher;
  std::optional<std::string> output;
  bool nearest_source = false;
  bool json = false;
};

/// What `bfs run` reports.
struct RunSummary {
  const RunArguments& arguments;
  const GraphFile& file;
  GraphSize size;  ///< of all parts
  const Query& query;
  const SearcherInfo& searcher;
  std::string device_reason{};
  std::vector<NodeId> level_sizes{};
  std::vector<NodeId> route{};  ///< to the target
  double read_ms = 0;
  double search_ms = 0;
  double download_ms = 0;
  double write_ms = 0;
  struct {
    unsigned count;  ///< 0 without MPI
    std::uint64_t on_gpu;
    std::uint64_t bytes;  ///< that the search exchanged
  } ranks{};

  /// Throws CheckFailed after printing, if the target has no path.
  void report(bool is_stdout_taken) const;
  void print(std::FILE* stream) const;
  void print_as_json() const;
};

}  // namespace bfs::app
