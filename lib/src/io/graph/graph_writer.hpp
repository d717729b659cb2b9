#pragma once

#include <string>

#include "bfs/graph_file.hpp"
#include "graph/graph_part.hpp"
#include "io/output_file.hpp"

namespace bfs {

/// Writes a graph, and beside it, in PATH.ids, any ids that its format cannot hold.
class GraphWriter {
 public:
  /// Checks the path and touches nothing. GraphFormat::automatic goes by the name's ending.
  GraphWriter(const std::string& path, GraphFormat format);

  /// Refuses to overwrite `path`.
  void require_distinct_from(const std::string& path) const;

  /// Writes both files or neither. Returns whether there is an ids file. A graph of several parts
  /// must be written as .sg, with the ids from 0, and goes to the leader's file.
  bool write(const GraphPart& part, const NodeLabels& labels);

 private:
  std::string path_;
  GraphFormat format_;
  OutputFile file_;
};

}  // namespace bfs
