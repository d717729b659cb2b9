// Parts of a graph as graphs of their own.

#pragma once

#include <span>
#include <vector>

#include "bfs/graph_file.hpp"

namespace bfs {

/// These nodes and the edges between them: node i of the result is nodes[i]. They must ascend, with
/// no repeats. Throws InputError.
Graph subgraph(const Graph& graph, std::span<const NodeId> nodes);

/// The ids of that subgraph's nodes.
NodeLabels subgraph(const NodeLabels& labels, std::span<const NodeId> nodes);

/// The arcs of many small subgraphs, each at the cost of its own rows. Each row of `node_sets`
/// holds one subgraph's nodes, and its arcs come ascending, numbered as `subgraph` would number
/// them.
std::vector<std::vector<Edge>> subgraph_arcs(const Graph& graph, Rows node_sets);

/// The nodes of the largest component, ascending, where arcs count in either direction. Of two that
/// are equally large, it is the one with the lowest node.
std::vector<NodeId> largest_component(const Graph& graph);

}  // namespace bfs
