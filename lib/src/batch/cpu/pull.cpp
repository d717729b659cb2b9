#include "batch/cpu/pull.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "batch/cpu/matrix_writer.hpp"

namespace bfs::cpu {
namespace {

/// A Mask in vector registers.
template <class Vector>
struct Bits {
  static constexpr std::size_t kParts = sizeof(Mask) / sizeof(Vector);
  Vector parts[kParts];

  BFS_INLINE void load(const Mask& mask) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kParts; ++i) parts[i] = reinterpret_cast<const Vector*>(&mask)[i];
  }
  BFS_INLINE void store(Mask& mask) const {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kParts; ++i) reinterpret_cast<Vector*>(&mask)[i] = parts[i];
  }
  BFS_INLINE void remove(const Mask& mask) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kParts; ++i) parts[i] &= ~reinterpret_cast<const Vector*>(&mask)[i];
  }
  BFS_INLINE void add(const Bits& other) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kParts; ++i) parts[i] |= other.parts[i];
  }
  BFS_INLINE void flip(const Bits& other) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kParts; ++i) parts[i] ^= other.parts[i];
  }
  /// Adds `carry` to these bits, and leaves in it what overflows.
  BFS_INLINE void half_add(Bits& carry) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kParts; ++i) {
      const Vector overflow = parts[i] & carry.parts[i];
      parts[i] ^= carry.parts[i];
      carry.parts[i] = overflow;
    }
  }
  [[nodiscard]] BFS_INLINE bool any() const {
    Vector all = parts[0];
#pragma GCC unroll 4
    for (std::size_t i = 1; i < kParts; ++i) all |= parts[i];
    std::uint64_t word = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < sizeof(Vector) / sizeof(word); ++i) word |= all[i];
    return word != 0;
  }
};

/// A counter for each search, sliced: plane k holds bit k of all of them. Only a few low planes are
/// touched for each mask, and they are emptied into the others before they can overflow.
template <class Vector>
class SlicedCounters {
 public:
  BFS_INLINE void add(const Bits<Vector>& mask) {
    Bits<Vector> carry = mask;
#pragma GCC unroll 4
    for (Bits<Vector>& plane : low_) plane.half_add(carry);
    if (++added_ % ((1 << kLowPlanes) - 1) == 0) empty_low_planes();
  }

  BFS_INLINE void write(std::array<NodeId, kCpuPassWidth>& counts) {
    empty_low_planes();
    for (unsigned k = 0; k < planes(); ++k) {
      Mask plane;
      high_[k].store(plane);
      for_each_search(plane, [&](std::size_t search) { counts[search] += 1U << k; });
    }
  }

 private:
  static constexpr unsigned kLowPlanes = 4;

  [[nodiscard]] unsigned planes() const { return static_cast<unsigned>(std::bit_width(added_)); }

  BFS_INLINE void empty_low_planes() {
    Bits<Vector> carry{};
    for (unsigned k = 0; k < planes(); ++k) {
      high_[k].half_add(carry);
      if (k >= kLowPlanes) continue;
      high_[k].half_add(low_[k]);
      carry.add(low_[k]);
      low_[k] = {};
    }
  }

  Bits<Vector> low_[kLowPlanes]{};
  Bits<Vector> high_[32]{};
  NodeId added_ = 0;
};

/// Takes from `missing` what the changed nodes of the row have, and stops when nothing is left.
template <class Vector>
BFS_INLINE void gather(const PassLevel& level, NodeId v, Bits<Vector>& missing) {
  constexpr std::ptrdiff_t kArcsPerTest = 8;
  const NodeId* at = level.in.neighbors.data() + level.in.offsets[v];
  const NodeId* const end = level.in.neighbors.data() + level.in.offsets[v + 1];
  while (at != end) {
    for (const NodeId* const stop = at + std::min(kArcsPerTest, end - at); at != stop; ++at) {
      // An unchanged neighbor has nothing new. Reading v's own mask in its place needs no branch.
      const auto is_changed = static_cast<NodeId>(level.changed[*at / 64] >> *at % 64 & 1);
      missing.remove(level.now[v ^ ((v ^ *at) & (0 - is_changed))]);
    }
    if (at == end || !missing.any()) return;
  }
}

template <class Vector>
BFS_INLINE void pull_word(const PassLevel& level, std::size_t word,
                          SlicedCounters<Vector>& counters, MatrixWriter& writer,
                          EdgeCount& changed_arcs) {
  std::uint64_t tried = level.open[word];
  if (level.near != nullptr) tried &= level.near[word];
  const std::uint64_t is_current = level.has_new_sources ? 0 : level.changed[word];
  std::uint64_t changed = 0;
  std::uint64_t closed = 0;
  for (; tried != 0; tried &= tried - 1) {
    const std::uint64_t bit = tried & ~(tried - 1);
    const auto v = static_cast<NodeId>(word * 64) + static_cast<NodeId>(std::countr_zero(tried));
    Bits<Vector> missing;
    missing.load(level.live);
    missing.remove(level.now[v]);
    missing.remove(((is_current & bit) != 0 ? level.now : level.next)[v]);
    Bits<Vector> fresh = missing;
    gather(level, v, missing);
    closed |= missing.any() ? 0 : bit;
    fresh.flip(missing);
    if (!fresh.any()) continue;

    changed |= bit;
    changed_arcs += level.out.offsets[v + 1] - level.out.offsets[v];
    counters.add(fresh);
    Bits<Vector> seen;  // searches that are over no longer matter
    seen.load(level.live);
    seen.flip(missing);
    seen.store(level.next[v]);
    if (level.matrix != nullptr) fresh.store(writer.found[v % 64]);
  }
  if (level.matrix != nullptr) writer.add(level, word, changed);
  level.changed_next[word] = changed;
  if (closed != 0) level.open[word] &= ~closed;
}

template <class Vector>
BFS_INLINE PassFinds pull_pieces(const PassLevel& shared, std::size_t words,
                                 std::atomic<std::size_t>& next_word) {
  const PassLevel level = shared;  // a copy, which no store can alias
  PassFinds finds;
  SlicedCounters<Vector> counters;
  MatrixWriter writer;
  for (std::size_t first = 0; (first = next_word.fetch_add(kPieceWords)) < words;) {
    for (std::size_t word = first; word < std::min(words, first + kPieceWords); ++word) {
      pull_word(level, word, counters, writer, finds.changed_arcs);
    }
    writer.finish_piece(level, first);
  }
  counters.write(finds.by_search);
  return finds;
}

using Vector128 [[gnu::vector_size(16)]] = std::uint64_t;

#ifdef __x86_64__
using Vector256 [[gnu::vector_size(32)]] = std::uint64_t;
using Vector512 [[gnu::vector_size(64)]] = std::uint64_t;

[[gnu::target("avx2,bmi,bmi2")]] PassFinds pull_256(const PassLevel& level, std::size_t words,
                                                    std::atomic<std::size_t>& next_word) {
  return pull_pieces<Vector256>(level, words, next_word);
}

[[gnu::target("avx512f,bmi,bmi2")]] PassFinds pull_512(const PassLevel& level, std::size_t words,
                                                       std::atomic<std::size_t>& next_word) {
  return pull_pieces<Vector512>(level, words, next_word);
}
#endif

}  // namespace

VectorWidth widest_vectors() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return VectorWidth::bits512;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return VectorWidth::bits256;
#endif
  return VectorWidth::bits128;
}

PassFinds pull([[maybe_unused]] VectorWidth vectors, const PassLevel& level, std::size_t words,
               std::atomic<std::size_t>& next_word) {
#ifdef __x86_64__
  if (vectors == VectorWidth::bits512) return pull_512(level, words, next_word);
  if (vectors == VectorWidth::bits256) return pull_256(level, words, next_word);
#endif
  return pull_pieces<Vector128>(level, words, next_word);
}

}  // namespace bfs::cpu
