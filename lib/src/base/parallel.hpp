// Parallel loops. An exception on any of their threads is thrown again in the caller.

#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include "base/arithmetic.hpp"
#include "base/team.hpp"
#include "base/threads.hpp"

namespace bfs {

/// Calls work(worker) for each worker from 0. They may run in parallel, or one after another.
template <class Work>
void in_parallel(unsigned workers, const Work& work) {
  if (workers <= 1) {
    work(0U);
    return;
  }
  run_in_team(
      workers, [](const void* own, unsigned worker) { (*static_cast<const Work*>(own))(worker); },
      &work);
}

/// Calls work(first, last) on pieces of [0, count) that threads take as they become free.
template <class Work>
void for_each_piece(std::size_t count, std::size_t piece, const Work& work) {
  std::atomic<std::size_t> next = 0;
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
