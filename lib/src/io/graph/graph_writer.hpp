#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "bfs/graph_file.hpp"
#include "bfs/search.hpp"
#include "io/output_file.hpp"

namespace bfs {

/// Writes a graph, and beside it, in PATH.ids, any ids that its format cannot hold.
class GraphWriter {
 public:
  /// Checks the path and touches nothing. GraphFormat::automatic goes by the name's ending.
  GraphWriter(const std::string& path, GraphFormat format);

  /// Refuses to overwrite `path`.
  void require_distinct_from(const std::string& path) const;

  /// Writes both files or neither. Returns whether there is an ids file.
  bool write(const Graph& graph, const NodeLabels& labels);

 private:
  std::string path_;
  GraphFormat format_;
  OutputFile file_;
};

/// Writes and commits the CSV node,depth,parent of the reached nodes, with an output column if
/// `outputs` is given.
void write_visits(OutputFile& file, const NodeLabels& labels, std::span<const Visit> visits,
                  std::optional<std::span<const std::int8_t>> outputs);

}  // namespace bfs
