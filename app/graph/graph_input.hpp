// Options and messages for the commands that read, generate or write a graph.

#pragma once

#include <CLI/CLI.hpp>
#include <array>
#include <optional>
#include <string>

#include "bfs/gpu_options.hpp"
#include "bfs/graph_file.hpp"
#include "graph/generate.hpp"
#include "graph/team.hpp"
#include "io/output_file.hpp"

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
                  "A uniform graph with a path of 2^SIZE / 256 nodes on it"},
    GeneratedKind{"road", GraphKind::road, "A grid of 2^SIZE nodes with 60% of its edges"},
    GeneratedKind{"chip", GraphKind::chip, "Roads, and a net of 400 pins in each tile"},
    GeneratedKind{"smallworld", GraphKind::small_world, "A ring of 2^SIZE nodes, a little rewired"},
    GeneratedKind{"tree", GraphKind::tree, "A random tree on 2^SIZE nodes"},
    GeneratedKind{"social", GraphKind::social, "Communities and hubs on 2^SIZE nodes"},
    GeneratedKind{"web", GraphKind::web, "2^SIZE pages in sites, some of them chains"}};

void add_read_options(CLI::App& command, ReadOptions& options);
void add_recipe_options(CLI::App& command, GraphRecipe& recipe);
void add_output_format_option(CLI::App& command, GraphFormat& format);

/// Shows progress if standard error is a terminal, and prints the reader's warnings there.
/// A team splits the graph.
GraphFile load_graph(const std::string& path, const ReadOptions& options,
                     const Team& team = Team::alone());

/// `recipe` with the kind and size of a name such as kron:22; nothing if it names no kind.
std::optional<GraphRecipe> recipe_named(const std::string& name, GraphRecipe recipe);

/// KIND:SIZE, or a file.
GraphFile generate_or_load(const std::string& name, const GraphRecipe& recipe,
                           const ReadOptions& options, const GpuOptions& gpu,
                           const Team& team = Team::alone());

/// Such as "directed (the banner says general)".
std::string describe_direction(const GraphFile& file, bool is_reversed = false);

/// The columns that were read, the first edge, and the file of ids, where there are such.
void print_origin(std::FILE* stream, const GraphFile& file);

/// Checks the path of --output, if there is one, before the time is spent.
void open_csv(std::optional<OutputFile>& file, const std::optional<std::string>& path,
              const std::vector<std::string>& inputs, bool prints_json,
              const Team& team = Team::alone());

void require_one_reader_of_stdin(const std::string& graph, const std::optional<std::string>& list);

/// mpirun gives standard input to one rank only.
void require_no_stdin(const std::vector<std::string>& inputs);

void report_written(const std::string& path, NodeId nodes, EdgeCount arcs, bool wrote_ids);

}  // namespace bfs::app
