#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bfs/search.hpp"
#include "graph/sources.hpp"
#include "io/output_file.hpp"

namespace bfs::app {

struct RunArguments {
  /// Checks the path of --output, if there is one, against every input.
  void open_output(std::optional<OutputFile>& file) const;

  /// With no sources if none were given.
  [[nodiscard]] Query query(const NodeLabels& labels) const;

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

}  // namespace bfs::app
