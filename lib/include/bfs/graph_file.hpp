#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bfs/graph.hpp"

namespace bfs {

/// A file's own ids for the nodes 0, 1, 2, ... Integers ascend; names are in order of first
/// appearance. Copies share storage.
class NodeLabels {
 public:
  /// The integers from `first` up.
  explicit NodeLabels(NodeId count = 0, std::uint32_t first = 0);

  [[nodiscard]] NodeId size() const;
  [[nodiscard]] bool are_names() const;
  [[nodiscard]] std::string operator[](NodeId v) const;

  /// kNoNode if no node has this id. The first look-up of a name builds an index.
  [[nodiscard]] NodeId find(std::string_view label) const;

 private:
  friend struct LabelTable;
  std::shared_ptr<const struct LabelTable> table_;
};

enum class GraphFormat : std::uint8_t {
  automatic,
  edge_list,
  matrix_market,
  dimacs,
  metis,
  serialized,  ///< GAP's .sg
};

/// Whether an edge list's first row is a heading.
enum class Header : std::uint8_t { automatic, present, absent };

struct ReadOptions {
  GraphFormat format = GraphFormat::automatic;
  Header header = Header::automatic;
  bool undirected = false;  ///< make every arc go both ways

  /// Called now and then, from any one thread at a time. The total is 0 for a pipe.
  std::function<void(std::uint64_t bytes_read, std::uint64_t total_bytes)> progress{};

  /// An edge list's two columns, by heading or by position from 1. Give both or neither.
  std::string from_column{};
  std::string to_column{};
  char delimiter = 0;  ///< of an edge list; ' ' is any run of blanks, and 0 detects it

  /// The graph's path or file name in a tar or zip archive. If empty, the members' names decide.
  std::string member{};

  /// Keep only the largest component, with its ids. Arcs count in either direction.
  bool largest_component = false;
};

/// Where an edge list's edges were taken from.
struct EdgeColumns {
  std::size_t from = 0;  ///< from 1; 0 for the other formats
  std::size_t to = 0;
  std::string from_heading{};  ///< empty if there is none
  std::string to_heading{};
  Edge first_edge{kNoNode, kNoNode};
};

struct GraphFile {
  Graph graph;
  NodeLabels labels;
  GraphFormat format = GraphFormat::automatic;
  std::string direction_reason{};  ///< why the graph is directed, or is not
  EdgeCount loops_dropped = 0;
  EdgeCount repeats_dropped = 0;
  std::vector<std::string> warnings{};
  EdgeColumns columns{};
  std::string ids_path{};    ///< the .ids file that the labels came from, if any
  std::string member{};      ///< the file in the archive that was read, if any
  NodeId nodes_dropped = 0;  ///< by ReadOptions::largest_component
};

/// Reads a graph, which may be compressed or in an archive; "-" is standard input. Throws
/// InputError.
GraphFile read_graph(const std::string& path, const ReadOptions& options = {});

}  // namespace bfs
