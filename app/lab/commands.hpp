// The lab's subcommands. They report failures by throwing, as the graph commands do.

#pragma once

#include <CLI/CLI.hpp>

#include "common/exit_status.hpp"

namespace bfs::app {

void add_step_commands(CLI::App& app);
void add_compare_command(CLI::App& app);
void add_verify_command(CLI::App& app);
void add_grade_command(CLI::App& app);
void add_devices_command(CLI::App& app);
void add_generate_circuit_command(CLI::App& generate);
void add_bench_lab_command(CLI::App& bench);
void add_bench_step_command(CLI::App& bench);

}  // namespace bfs::app
