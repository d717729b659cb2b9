// Options and messages for the commands that read, generate or write a graph.

#pragma once

#include <CLI/CLI.hpp>
#include <array>
#include <optional>
#include <string>

#include "bfs/graph_file.hpp"
#include "graph/generate.hpp"

namespace bfs::app {

struct GeneratedKind {
  const char* name;
  GraphKind kind;
  const char* description;
};

inline constexpr std::array kGeneratedKinds{
    GeneratedKind{"kron", GraphKind::kron, "Graph500's Kronecker graph on 2^SIZE nodes"},
    GeneratedKind{"uniform", GraphKind::uniform, "Uniformly random edges on 2^SIZE nodes"},
    GeneratedKind{"maze", GraphKind::maze, "A SIZE x SIZE grid, a fifth of it walls"},
    GeneratedKind{"mesh", GraphKind::mesh, "A SIZE x SIZE x SIZE grid"},
    GeneratedKind{"star", GraphKind::star, "One node joined to all others, of 2^SIZE"},
    GeneratedKind{"lollipop", GraphKind::lollipop,
                  "A uniform graph with a path of 2^SIZE / 256 nodes on it"}};

void add_read_options(CLI::App& command, ReadOptions& options);
void add_recipe_options(CLI::App& command, GraphRecipe& recipe);
void add_output_format_option(CLI::App& command, GraphFormat& format);

/// Shows progress if standard error is a terminal, and prints the reader's warnings there.
GraphFile load_graph(const std::string& path, const ReadOptions& options);

/// `recipe` with the kind and size of a name such as kron:22; nothing if it names no kind.
std::optional<GraphRecipe> recipe_named(const std::string& name, GraphRecipe recipe);

/// KIND:SIZE, or a file.
GraphFile generate_or_load(const std::string& name, const GraphRecipe& recipe,
                           const ReadOptions& options);

/// Such as "directed (the banner says general)".
std::string describe_direction(const GraphFile& file);

/// The node with this id. `role` is for the InputError if there is none.
NodeId find_node(const NodeLabels& labels, const std::string& id, const char* role);

/// The nodes of --source options: each an id, or ids with commas between them.
std::vector<NodeId> find_sources(const NodeLabels& labels, const std::vector<std::string>& lists);

void report_written(const std::string& path, const Graph& graph, bool wrote_ids);

}  // namespace bfs::app
