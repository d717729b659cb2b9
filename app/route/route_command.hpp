#pragma once

#include <CLI/CLI.hpp>

namespace bfs::app {

void add_route_command(CLI::App& app);

}  // namespace bfs::app
