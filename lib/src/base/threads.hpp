#pragma once

#include <cstdint>

namespace bfs {

/// How many threads this thread's parallel loops use: those of the innermost ThreadScope, or else
/// OMP_NUM_THREADS, or else the cores of the process within its CPU quota.
unsigned thread_count();

/// Sets thread_count() for as long as it lives.
class ThreadScope {
 public:
  /// 0 leaves the count as it is.
  explicit ThreadScope(unsigned threads);
  ThreadScope(const ThreadScope&) = delete;
  ThreadScope& operator=(const ThreadScope&) = delete;
  ~ThreadScope();

  /// One thread for a job of few nodes, arcs or other small items. Starting or waking threads would
  /// take longer than such a job.
  static ThreadScope for_job(std::uint64_t items);

 private:
  unsigned outer_;
};

}  // namespace bfs
