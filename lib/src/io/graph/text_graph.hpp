// What the readers of the text formats share.

#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.hpp"
#include "bfs/graph_file.hpp"
#include "io/fields.hpp"
#include "io/text_scanner.hpp"

namespace bfs::io {

/// The edges from one block of lines.
struct EdgePart {
  Buffer<Edge> edges;
  std::uint64_t first_line = 0;  // edge lists: where the block starts
  std::uint64_t rows = 0;        // METIS: the nodes that the block lists
  bool has_text_ids = false;     // edge lists: the ids are a NameTable's, not the file's integers
  std::vector<std::size_t> both_ways{};  // edge lists: the edges whose own row says undirected
};

/// A text file's edges, in nodes 0, 1, 2, ..., before they become rows.
struct TextGraph {
  std::vector<EdgePart> parts;
  NodeLabels labels;
  bool undirected = false;
  bool lists_both_directions = false;
  std::string direction_reason{};
  std::vector<std::string> warnings{};
  EdgeColumns columns{};
  EdgeCount listed_nodes = 0;                // each of them is among the edges, as a loop
  std::function<void(GraphFile&)> review{};  // sees the graph before it is made undirected
};

/// Parses the rest of the file a block at a time, on all threads. The parts are in file order, and
/// of several faults the first in the file is thrown.
std::vector<EdgePart> parse_blocks(TextScanner& scanner,
                                   const std::function<EdgePart(const TextBlock&)>& parse);

EdgeCount count_edges(const std::vector<EdgePart>& parts);

/// Replaces every node v by new_ids[v].
void renumber(std::vector<EdgePart>& parts, const std::vector<NodeId>& new_ids);

/// Takes a count from the front of the header line that the scanner last returned.
std::uint64_t take_count(const TextScanner& scanner, std::string_view& line, const char* what);

/// Why a graph of this size cannot be loaded; empty if it may be.
std::string size_problem(std::uint64_t nodes, std::uint64_t edges);

/// The node, from 0, that a field of a 1-based file names.
NodeId one_based_node(const TextScanner& scanner, std::uint64_t line, std::string_view field,
                      std::uint64_t nodes);

/// Refuses a file with another number of entries than its header, at `line`, declares.
void require_declared_count(const TextScanner& scanner, std::uint64_t line, std::uint64_t declared,
                            std::uint64_t found, const char* what);

}  // namespace bfs::io
