// GRAPH.ids holds the ids that GRAPH's format cannot. docs/formats.md describes it.

#pragma once

#include <optional>
#include <string>

#include "bfs/graph_file.hpp"
#include "io/byte_source.hpp"
#include "io/output_file.hpp"

namespace bfs::io {

struct IdsFile {
  std::string path;
  std::string graph_line;
  NodeLabels labels;

  /// Throws InputError if the ids were written for another graph. `hash` is its fingerprint.
  void require_belongs_to(NodeId nodes, EdgeCount arcs, std::uint64_t hash) const;
};

bool starts_like_ids(std::string_view text);

/// Whether the file exists and is one of ours.
bool is_ids_file(const std::string& path);

/// For a graph that has just been replaced by one that needs none.
void remove_ids_of(const std::string& graph_path);

/// Beside the graph file, or beside what it links to.
std::optional<std::string> find_ids_path(const std::string& graph_path);

IdsFile read_ids_file(const std::string& name, std::unique_ptr<ByteSource> bytes);

void write_ids_file(OutputFile& file, const Graph& graph, const NodeLabels& labels);

}  // namespace bfs::io
