// OpenMP loops that let an exception out. One that left a parallel region would end the process.

#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>

#include "base/arithmetic.hpp"
#include "base/threads.hpp"

namespace bfs {

/// Calls work(worker) for each worker from 0, in parallel.
template <class Work>
void in_parallel(unsigned workers, const Work& work) {
  if (workers <= 1) {
    work(0U);
    return;
  }
  std::exception_ptr failure;
  // A loop, because there may be fewer threads than workers.
#pragma omp parallel for num_threads(startable_threads(workers)) schedule(static, 1)
  for (unsigned worker = 0; worker < workers; ++worker) {
    try {
      work(worker);
    } catch (...) {
#pragma omp critical(bfs_failure)
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

/// Calls work(first, last) on pieces of [0, count) that threads take as they become free.
template <class Work>
void for_each_piece(std::size_t count, std::size_t piece, const Work& work) {
  std::atomic<std::size_t> next = 0;
  // libgomp ends and restarts threads when the team's size changes, so it is all or one.
  in_parallel(count > piece ? thread_count() : 1, [&](unsigned /*worker*/) {
    for (std::size_t first = next.fetch_add(piece); first < count; first = next.fetch_add(piece)) {
      work(first, std::min(count, first + piece));
    }
  });
}

/// Calls work(i) for every i in [0, count).
template <class Index, class Work>
void for_each_index(Index count, std::size_t piece, const Work& work) {
  const auto work_on_piece = [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) work(static_cast<Index>(i));
  };
  for_each_piece(count, piece, work_on_piece);
}

/// The sum of term(i) over [0, count), modulo 2^64.
template <class Index, class Term>
std::uint64_t parallel_sum(Index count, std::size_t piece, const Term& term) {
  std::atomic<std::uint64_t> total = 0;
  for_each_piece(count, piece, [&](std::size_t first, std::size_t last) {
    std::uint64_t sum = 0;
    for (std::size_t i = first; i < last; ++i) sum += term(static_cast<Index>(i));
    total += sum;
  });
  return total;
}

/// A piece size for loops over nodes.
inline constexpr std::size_t kNodesPerPiece = 4096;

}  // namespace bfs
