// A graph that is split among ranks: each owns a range of nodes, and their rows.

#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>

#include "bfs/graph_file.hpp"
#include "graph/edge_recipe.hpp"
#include "io/output_file.hpp"
#include "mpi/world.hpp"

namespace bfs::mpi {

struct Ranges {
  /// So that no two ranks share a word of a bitmap.
  static constexpr NodeId kAlignment = 64;

  /// Of about equal weight. weight_before(v) is that of all nodes below v.
  Ranges(NodeId nodes, unsigned ranks, const std::function<std::uint64_t(NodeId)>& weight_before);

  [[nodiscard]] unsigned owner(NodeId v) const {
    return static_cast<unsigned>(std::ranges::upper_bound(starts, v) - starts.begin() - 1);
  }

  std::vector<NodeId> starts;  ///< and at the end the number of nodes
};

struct GraphPart {
  [[nodiscard]] NodeId all_nodes() const { return ranges.starts.back(); }
  [[nodiscard]] bool owns(NodeId v) const { return v - first < rows.node_count(); }

  /// Of all ranks' rows.
  [[nodiscard]] EdgeCount all_arcs(const World& world) const { return world.sum(rows.arc_count()); }
  [[nodiscard]] EdgeCount out_degree(const World& world, NodeId v) const {
    return world.sum(owns(v) ? rows.out()[v - first].size() : 0);
  }
  [[nodiscard]] NodeId widest_node(const World& world) const;

  Ranges ranges;
  NodeId first;

  /// Row i is that of node first + i, and holds the whole graph's ids. So unlike a whole graph's,
  /// the in-rows are not the out-rows turned around, and may hold another number of arcs.
  Graph rows;
};

struct PartOfFile {
  GraphPart part;
  GraphFile file;  ///< whose graph is the part's rows
};

/// Reads and checks this rank's part of an .sg file. Throws InputError.
PartOfFile read_part(const World& world, const std::string& path, const ReadOptions& options);

/// Writes an .sg file through the leader, which alone has a `file`.
void write_parts(const World& world, const GraphPart& part, OutputFile* file);

/// The edges that this rank draws.
Buffer<Edge> draw_share(const World& world, const EdgeRecipe& recipe);

/// Sends them to their owners, which makes the graph of generate_graph().
GraphPart build_part(const World& world, const EdgeRecipe& recipe, Buffer<Edge> share);

}  // namespace bfs::mpi
