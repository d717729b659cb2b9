#pragma once

#include <cstdint>

#include "base/host_device.hpp"

namespace bfs {

template <class T>
BFS_HOST_DEVICE constexpr T ceil_div(T count, T group) {
  return (count + group - 1) / group;
}

/// std::min and std::max, for kernels too.
template <class T>
BFS_HOST_DEVICE constexpr T lesser(T a, T b) {
  return a < b ? a : b;
}
template <class T>
BFS_HOST_DEVICE constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

/// SplitMix64's output function: a random-looking value for every input, with no state to share.
BFS_HOST_DEVICE constexpr std::uint64_t mix(std::uint64_t x) {
  x += 0x9E37'79B9'7F4A'7C15;
  x = (x ^ x >> 30) * 0xBF58'476D'1CE4'E5B9;
  x = (x ^ x >> 27) * 0x94D0'49BB'1331'11EB;
  return x ^ x >> 31;
}

BFS_HOST_DEVICE constexpr std::uint64_t hash_of_arc(std::uint32_t from, std::uint32_t to) {
  return mix(std::uint64_t{from} << 32 | to);
}

}  // namespace bfs
