#include "front_end.hpp"

int main(int argc, char** argv) {
  using namespace bfs::app;
  set_up_signals();
  try {
    return run_command_line(argc, argv, Team::alone());
  } catch (...) {
    const Ending ending = ending_of(std::current_exception());
    explain(ending);
    return ending.status;
  }
}
