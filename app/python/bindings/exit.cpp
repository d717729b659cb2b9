// Lets the process end while other threads are in the library.

#include <pthread.h>
#include <unistd.h>

#include <chrono>
#include <thread>

#include "bindings.hpp"

namespace bfs::python {
namespace {

std::atomic<bool> has_exit_begun = false;
std::atomic<unsigned> working_threads = 0;

/// Runs after the interpreter has ended, and before CUDA and the static objects are torn down. Work
/// that cannot stop in time, such as reading a pipe, must not hold up the exit.
void stop_work() {
  constexpr int kMostMs = 2000;
  has_exit_begun = true;
  for (int ms = 0; ms < kMostMs && working_threads > 0; ++ms)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

}  // namespace

void watch_exit() {
  Py_AtExit(stop_work);
  pthread_atfork(nullptr, nullptr, [] { working_threads = 0; });
}

bool is_exiting() { return has_exit_begun; }

void sleep_until_exit() {
  while (true) pause();
}

GilReleased::GilReleased() {
  ++working_threads;
  state_ = PyEval_SaveThread();  // NOLINT(*-prefer-member-initializer): counted first
}

GilReleased::~GilReleased() {
  --working_threads;
  try {
    PyEval_RestoreThread(state_);
  } catch (...) {
    sleep_until_exit();
  }
}

}  // namespace bfs::python
