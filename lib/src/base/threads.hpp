#pragma once

#include <cstdint>

namespace bfs {

/// How many threads this thread's parallel loops use: those of the innermost ThreadScope, or else
/// OpenMP's default within the process's CPU quota.
unsigned thread_count();

/// Sets thread_count() for as long as it lives.
class ThreadScope {
 public:
  /// 0 leaves the count as it is.
  explicit ThreadScope(unsigned threads);
  ThreadScope(const ThreadScope&) = delete;
  ThreadScope& operator=(const ThreadScope&) = delete;
  ~ThreadScope();

  /// One thread for a job of few nodes, arcs or other small items. On a busy machine each parallel
  /// region waits milliseconds for its last thread, longer than such a job takes.
  static ThreadScope for_job(std::uint64_t items);

 private:
  unsigned outer_;
};

/// How many of `wanted` threads the system will start. OpenMP ends the process if it is refused
/// one.
unsigned startable_threads(unsigned wanted);

}  // namespace bfs
