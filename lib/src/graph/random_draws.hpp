// Random numbers that depend on a counter alone, and so are the same on every device.

#pragma once

#include <cstdint>

#include "base/arithmetic.hpp"
#include "bfs/types.hpp"

namespace bfs {

class RandomDraws {
 public:
  explicit RandomDraws(std::uint32_t seed) : stream_(mix(seed) - mix(0)) {}

  BFS_HOST_DEVICE std::uint64_t operator()(std::uint64_t counter) const {
    return mix(counter + stream_);
  }

  [[nodiscard]] BFS_HOST_DEVICE NodeId below(std::uint64_t counter, NodeId limit) const {
    return static_cast<NodeId>(((*this)(counter) >> 32) * limit >> 32);
  }

  /// From 0 up to, and not including, 1.
  [[nodiscard]] BFS_HOST_DEVICE double fraction(std::uint64_t counter) const {
    return static_cast<double>((*this)(counter) >> 32) * 0x1p-32;
  }

 private:
  std::uint64_t stream_;
};

/// A permutation of the numbers of `bits` bits.
BFS_HOST_DEVICE inline NodeId scramble(NodeId v, unsigned bits) {
  for (NodeId round = 0; round < 3; ++round) {
    v = (v * 0x9E37'79B1 + 12345 + round) & ((1U << bits) - 1);
    if (bits > 1) v ^= v >> bits / 2;
  }
  return v;
}

}  // namespace bfs
