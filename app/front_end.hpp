// What bfs and bfs-mpi share: the command line, and how a program ends.

#pragma once

#include <exception>
#include <string>

#include "graph/team.hpp"

namespace bfs::app {

/// Returns the exit status, or throws what a command throws.
int run_command_line(int argc, char** argv, const Team& team);

struct Ending {
  int status = 0;
  std::string message;
};

Ending ending_of(const std::exception_ptr& failure);

/// Prints the message, if there is one.
void explain(const Ending& ending);

/// So that no unfinished output is left behind.
void set_up_signals();

}  // namespace bfs::app
