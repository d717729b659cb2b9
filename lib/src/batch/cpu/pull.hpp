// The inner loop of a shared pass, compiled for each width of vector.

#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "base/bits.hpp"
#include "batch/batch_engine.hpp"
#include "batch/costs.hpp"

namespace bfs::cpu {

enum class VectorWidth : std::uint8_t { bits128, bits256, bits512 };

/// Of this processor.
VectorWidth widest_vectors();

/// A bit for each search of a pass.
struct alignas(64) Mask {
  std::array<std::uint64_t, kCpuPassWidth / 64> words;

  void set(std::size_t search) { words[search / 64] |= std::uint64_t{1} << search % 64; }
};

// Such code is inlined into a function that is compiled for one instruction set.
#define BFS_INLINE [[gnu::always_inline]] inline

template <class Visit>
BFS_INLINE void for_each_search(const Mask& mask, const Visit& visit) {
  for (std::size_t word = 0; word < mask.words.size(); ++word) {
    for_each_bit(mask.words[word], [&](std::size_t bit) { visit(word * 64 + bit); });
  }
}

/// Threads take so many words of the bitmaps at a time.
inline constexpr std::size_t kPieceWords = 16;

/// One level of a pass. SharedPass explains the arrays.
struct PassLevel {
  Mask live;
  Rows in;
  Rows out;
  const Mask* now;
  Mask* next;
  const std::uint64_t* changed;
  std::uint64_t* changed_next;
  std::uint64_t* open;
  const std::uint64_t* near;  // null if every open node is to be tried
  bool has_new_sources;

  Depth* matrix;  // may be null
  const Depth* starts;
  Depth level;
};

struct PassFinds {
  std::array<NodeId, kCpuPassWidth> by_search{};
  EdgeCount changed_arcs = 0;  ///< out of the nodes that changed
};

/// Takes pieces of the bitmaps from `next_word` until there are none left.
PassFinds pull(VectorWidth vectors, const PassLevel& level, std::size_t words,
               std::atomic<std::size_t>& next_word);

}  // namespace bfs::cpu
