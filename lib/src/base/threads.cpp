#include "base/threads.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <vector>

#include "base/limits.hpp"

namespace bfs {
namespace {

thread_local unsigned scoped_threads = 0;

void* pass_gate(void* gate) {
  const std::scoped_lock lock(*static_cast<std::mutex*>(gate));
  return nullptr;
}

/// Starts up to `wanted` threads that are all alive at once, and counts them.
unsigned try_threads(unsigned wanted) {
  std::mutex gate;
  std::vector<pthread_t> threads(wanted);
  unsigned started = 0;
  {
    const std::scoped_lock closed(gate);
    while (started < wanted && pthread_create(&threads[started], nullptr, pass_gate, &gate) == 0) {
      ++started;
    }
  }
  for (unsigned i = 0; i < started; ++i) pthread_join(threads[i], nullptr);
  return started;
}

}  // namespace

unsigned thread_count() {
  if (scoped_threads != 0) return scoped_threads;
  static const bool user_chose = std::getenv("OMP_NUM_THREADS") != nullptr;
  const auto threads = static_cast<unsigned>(omp_get_max_threads());
  return user_chose ? threads : std::min(threads, process_limits().cpus);
}

ThreadScope::ThreadScope(unsigned threads) : outer_(scoped_threads) {
  if (threads != 0) scoped_threads = threads;
}

ThreadScope::~ThreadScope() { scoped_threads = outer_; }

ThreadScope ThreadScope::for_job(std::uint64_t items) {
  constexpr std::uint64_t kSmallJob = 1 << 18;
  return ThreadScope(items < kSmallJob ? 1 : 0);
}

unsigned startable_threads(unsigned wanted) {
  // OpenMP keeps a team for each calling thread, so only growth needs a trial.
  thread_local unsigned team = 1;
  thread_local bool was_refused = false;
  if (wanted > team && !was_refused) {
    const unsigned started = try_threads(wanted - team);
    was_refused = team + started < wanted;
    team += was_refused ? started / 2 : started;  // their stacks must leave memory for the work
  }
  return std::min(wanted, team);
}

}  // namespace bfs
