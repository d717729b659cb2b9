#include "base/threads.hpp"

#include <sched.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "base/limits.hpp"

// Null unless the calling program uses OpenMP, whose number of threads then holds here too.
extern "C" [[gnu::weak]] int omp_get_max_threads();

namespace bfs {
namespace {

thread_local unsigned scoped_threads = 0;

unsigned usable_cores() {
  cpu_set_t cores;
  const unsigned count = sched_getaffinity(0, sizeof cores, &cores) == 0
                             ? static_cast<unsigned>(CPU_COUNT(&cores))
                             : std::thread::hardware_concurrency();
  return std::clamp(count, 1U, process_limits().cpus);
}

unsigned default_threads() {
  constexpr unsigned long kMostThreads = 1024;
  const char* const chosen = std::getenv("OMP_NUM_THREADS");
  const unsigned long count = chosen == nullptr ? 0 : std::strtoul(chosen, nullptr, 10);
  return count != 0 ? static_cast<unsigned>(std::min(count, kMostThreads)) : usable_cores();
}

}  // namespace

unsigned thread_count() {
  if (scoped_threads != 0) return scoped_threads;
  static const unsigned threads = default_threads();
  if (omp_get_max_threads == nullptr) return threads;
  return std::min(threads, static_cast<unsigned>(omp_get_max_threads()));
}

ThreadScope::ThreadScope(unsigned threads) : outer_(scoped_threads) {
  if (threads != 0) scoped_threads = threads;
}

ThreadScope::~ThreadScope() { scoped_threads = outer_; }

ThreadScope ThreadScope::for_job(std::uint64_t items) {
  constexpr std::uint64_t kSmallJob = 1 << 18;
  return ThreadScope(items < kSmallJob ? 1 : 0);
}

}  // namespace bfs
