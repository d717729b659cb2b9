// The options that choose where searches start.

#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>
#include <vector>

#include "bfs/graph_file.hpp"

namespace bfs::app {

struct SourceArguments {
  std::vector<std::string> lists;
  std::optional<std::string> file;
  std::optional<NodeId> sample;
  std::uint32_t seed = 0;

  [[nodiscard]] bool are_given() const { return !lists.empty() || file || sample; }

  /// Throws InputError for an id that is not in the graph.
  [[nodiscard]] std::vector<NodeId> nodes(const NodeLabels& labels) const;
  [[nodiscard]] std::vector<NodeId> nodes_or_all(const NodeLabels& labels) const;
};

/// --source and --source-file, and with `has_sample` --sample and --seed.
void add_source_options(CLI::App& command, SourceArguments& sources, const std::string& help,
                        bool has_sample);

/// The node with this id. `role` is for the InputError if there is none.
NodeId find_node(const NodeLabels& labels, const std::string& id, const char* role);

/// The nodes of --source options: each an id, or ids with commas between them.
std::vector<NodeId> find_sources(const NodeLabels& labels, const std::vector<std::string>& lists);

void print_warnings(const std::vector<std::string>& warnings);

}  // namespace bfs::app
