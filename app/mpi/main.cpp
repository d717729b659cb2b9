// bfs-mpi: every rank parses the same command line, and only one of them prints.

#include <fcntl.h>
#include <unistd.h>

#include "base/threads.hpp"
#include "front_end.hpp"
#include "mpi/rank_team.hpp"

namespace bfs::app {
namespace {

/// Returns what standard error was, for this rank's own failure.
int silence_streams() {
  const int own_error = ::dup(STDERR_FILENO);
  const int nowhere = ::open("/dev/null", O_WRONLY);
  ::dup2(nowhere, STDOUT_FILENO);
  ::dup2(nowhere, STDERR_FILENO);
  ::close(nowhere);
  return own_error;
}

int run_rank(int argc, char** argv) {
  mpi::World world(argc, argv);
  const int own_error = world.leads() ? STDERR_FILENO : silence_streams();
  const ThreadScope threads(world.threads());
  const RankTeam team(world);
  Ending ending;
  try {
    ending = {run_command_line(argc, argv, team), ""};
  } catch (const mpi::PeerFailed& failure) {
    return failure.status;
  } catch (...) {
    ending = ending_of(std::current_exception());
  }
  return world.leave(ending.status, [&] {
    ::dup2(own_error, STDERR_FILENO);
    if (!world.leads()) ending.message += " (on rank " + std::to_string(world.rank()) + ')';
    explain(ending);
  });
}

}  // namespace
}  // namespace bfs::app

int main(int argc, char** argv) {
  bfs::app::set_up_signals();
  return bfs::app::run_rank(argc, argv);
}
