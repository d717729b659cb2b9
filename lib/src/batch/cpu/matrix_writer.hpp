// Writes the depths that a shared pass finds into a matrix of distances.
//
// A pass finds depths a node at a time, but the matrix has a row for each search, so each of a
// node's entries would miss the cache. Where many neighboring nodes are found in one level, their
// bits are transposed, and written a search at a time.

#pragma once

#include "batch/cpu/pull.hpp"

namespace bfs::cpu {

/// Bit j of rows[i] and bit i of rows[j] change places, by swapping ever smaller blocks.
BFS_INLINE void transpose_bits(std::array<std::uint64_t, 64>& rows) {
  std::uint64_t low_halves = 0xFFFF'FFFF;
#pragma GCC unroll 6
  for (unsigned size = 32; size > 0; size /= 2, low_halves ^= low_halves << size) {
    for (unsigned block = 0; block < 64; block += 2 * size) {
      for (unsigned i = block; i < block + size; ++i) {
        const std::uint64_t differing = ((rows[i] >> size) ^ rows[i + size]) & low_halves;
        rows[i] ^= differing << size;
        rows[i + size] ^= differing;
      }
    }
  }
}

class MatrixWriter {
 public:
  /// For each of a word's nodes that changed, the searches that have just reached it.
  std::array<Mask, 64> found;

  BFS_INLINE void add(const PassLevel& level, std::size_t word, std::uint64_t changed) {
    constexpr int kManyNodes = 8;
    if (std::popcount(changed) < kManyNodes) {
      for_each_bit(changed, [&](std::size_t node) {
        for_each_search(found[node], [&](std::size_t search) {
          row_of(level, search)[word * 64 + node] = depth_of(level, search);
        });
      });
      return;
    }
    held_words_ |= std::uint64_t{1} << word % kPieceWords;
    for (std::size_t group = 0; group < kGroups; ++group) {
      std::array<std::uint64_t, 64>& bits = held_[word % kPieceWords][group];
      bits = {};
      std::uint64_t searches = 0;
      for_each_bit(changed,
                   [&](std::size_t node) { searches |= bits[node] = found[node].words[group]; });
      if (searches != 0) transpose_bits(bits);
      held_searches_.words[group] |= searches;
    }
  }

  BFS_INLINE void finish_piece(const PassLevel& level, std::size_t first_word) {
    if (held_words_ == 0) return;
    for_each_search(held_searches_, [&](std::size_t search) {
      Depth* const row = row_of(level, search) + first_word * 64;
      const Depth depth = depth_of(level, search);
      for_each_bit(held_words_, [&](std::size_t word) {
        for_each_bit(held_[word][search / 64][search % 64],
                     [&](std::size_t node) { row[word * 64 + node] = depth; });
      });
    });
    held_words_ = 0;
    held_searches_ = {};
  }

 private:
  static constexpr std::size_t kGroups = kCpuPassWidth / 64;

  static Depth* row_of(const PassLevel& level, std::size_t search) {
    return level.matrix + search * (level.in.offsets.size() - 1);
  }
  static Depth depth_of(const PassLevel& level, std::size_t search) {
    return level.level + 1 - level.starts[search];
  }

  std::array<std::uint64_t, 64> held_[kPieceWords][kGroups];  // a word of nodes for each search
  std::uint64_t held_words_ = 0;
  Mask held_searches_{};
};

}  // namespace bfs::cpu
