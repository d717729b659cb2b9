// Each function adds subcommands whose callbacks do the work. A callback reports a failure by
// throwing; the front end turns that into a message and an exit status.

#pragma once

#include <CLI/CLI.hpp>

#include "common/exit_status.hpp"
#include "graph/team.hpp"

namespace bfs::app {

void add_run_command(CLI::App& app, const Team& team);
void add_centrality_command(CLI::App& app, const Team& team);
void add_distances_command(CLI::App& app, const Team& team);
void add_paths_command(CLI::App& app, const Team& team);
void add_betweenness_command(CLI::App& app, const Team& team);
void add_components_command(CLI::App& app);
void add_diameter_command(CLI::App& app);
void add_route_command(CLI::App& app);
void add_info_command(CLI::App& app);
void add_convert_command(CLI::App& app);
void add_generate_graph_commands(CLI::App& generate, const Team& team);
void add_bench_run_command(CLI::App& bench, const Team& team);
void add_bench_many_command(CLI::App& bench);
void add_bench_cliffs_command(CLI::App& bench);
void add_bench_build_command(CLI::App& bench);

}  // namespace bfs::app
