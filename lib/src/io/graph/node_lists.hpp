// Files that name nodes of a graph by its own ids. "-" is standard input. An id that is not in the
// graph is an InputError that names its line.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bfs/batch.hpp"
#include "bfs/graph_file.hpp"

namespace bfs::io {

/// An id a line, with or without a heading.
std::vector<NodeId> read_sources(const std::string& path, const NodeLabels& labels,
                                 std::vector<std::string>& warnings);

/// Two columns, or more under a heading that names the two.
std::vector<Pair> read_pairs(const std::string& path, const NodeLabels& labels,
                             std::vector<std::string>& warnings);

/// Such as "source 'x' is not in the graph, whose 5 ids run from 1 to 9".
std::string not_in_graph(const NodeLabels& labels, std::string_view id, std::string_view role);

}  // namespace bfs::io
