// Results as CSV, in the graph file's own ids.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "bfs/batch.hpp"
#include "bfs/graph_file.hpp"
#include "io/text_writer.hpp"

namespace bfs::io {

// These write the whole file and commit it.

void write_centralities(OutputFile& file, const NodeLabels& labels, std::span<const NodeId> sources,
                        std::span<const Centrality> totals);

/// source,target,distance.
void write_pair_distances(OutputFile& file, const NodeLabels& labels, std::span<const Pair> pairs,
                          std::span<const Depth> distances);

/// source,node,depth, a source at a time.
class DistanceTable {
 public:
  DistanceTable(OutputFile& file, NodeLabels labels);
  void add(NodeId source, std::span<const Distance> found);
  void commit();

 private:
  struct Row {
    NodeId source;
    Distance distance;
  };

  void flush();

  OutputFile& file_;
  NodeLabels labels_;
  TextWriter writer_;
  std::vector<Row> held_;  // until there are enough for all threads to format
};

/// source,target,distance,path, a pair at a time. A path is its ids with spaces between them, each
/// quoted as in CSV if need be.
class PathTable {
 public:
  PathTable(OutputFile& file, NodeLabels labels);
  void add(Pair pair, std::span<const NodeId> path);
  void commit();

 private:
  OutputFile& file_;
  NodeLabels labels_;
  TextWriter writer_;
};

}  // namespace bfs::io
