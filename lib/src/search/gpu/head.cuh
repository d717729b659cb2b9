// A head is a copy of a node's first in-neighbors, in 16 bytes. Heads lie side by side, so a
// bottom-up level reads them at the full speed of memory, where each row would be a trip of its
// own.

#pragma once

#include <cstdint>

#include "bfs/types.hpp"

namespace bfs::cuda {

/// Each half has 63 bits of neighbors and a flag. A long head holds six neighbors as the gaps
/// between them; where the row is short or a gap is too wide, a short head holds four in full.
class Head {
 public:
  static constexpr unsigned kShort = 4;
  static constexpr unsigned kLong = 6;
  static constexpr NodeId kNone = 0x7FFF'FFFF;

  /// A head with no neighbor.
  Head() = default;

  __device__ explicit Head(ulonglong2 halves) : low_(halves.x), high_(halves.y) {}

  __device__ Head(const NodeId* row, EdgeCount degree) : low_(0), high_(0) {
    const auto gap = [&](unsigned k) { return row[k] - (k == 0 ? 0 : row[k - 1]); };
    bool fits = degree >= kLong;
    for (unsigned k = 0; fits && k < kLong; ++k) fits = gap(k) >> kGapBits == 0;
    if (fits) {
      for (unsigned k = 0; k < kLong; ++k) put<kGapBits>(k, gap(k));
      low_ |= kFlag;
    } else {
      for (unsigned k = 0; k < kShort; ++k) put<kIdBits>(k, k < degree ? row[k] : kNone);
    }
    if (degree > (fits ? kLong : kShort)) high_ |= kFlag;
  }

  [[nodiscard]] __device__ ulonglong2 halves() const { return {low_, high_}; }
  [[nodiscard]] __device__ bool is_long() const { return (low_ & kFlag) != 0; }
  [[nodiscard]] __device__ bool row_goes_on() const { return (high_ & kFlag) != 0; }

  [[nodiscard]] __device__ bool is_whole_short_row() const { return ((low_ | high_) & kFlag) == 0; }

  /// The k-th neighbor, or kNone. `previous` is the one before it, or 0 for the first.
  [[nodiscard]] __device__ NodeId neighbor(unsigned k, NodeId previous) const {
    return is_long() ? previous + get<kGapBits>(k) : short_neighbor(k);
  }

  /// The same, of a head that is known to be short.
  [[nodiscard]] __device__ NodeId short_neighbor(unsigned k) const {
    return k < kShort ? get<kIdBits>(k) : kNone;
  }

 private:
  static constexpr unsigned kGapBits = 21;
  static constexpr unsigned kIdBits = 31;
  static constexpr std::uint64_t kFlag = std::uint64_t{1} << 63;

  template <unsigned kBits>
  __device__ void put(unsigned k, NodeId field) {
    constexpr unsigned kPerHalf = 63 / kBits;
    (k < kPerHalf ? low_ : high_) |= std::uint64_t{field} << k % kPerHalf * kBits;
  }

  template <unsigned kBits>
  [[nodiscard]] __device__ NodeId get(unsigned k) const {
    constexpr unsigned kPerHalf = 63 / kBits;
    return (k < kPerHalf ? low_ : high_) >> k % kPerHalf * kBits & ((1U << kBits) - 1);
  }

  std::uint64_t low_ = ~kFlag;
  std::uint64_t high_ = ~kFlag;
};

}  // namespace bfs::cuda
