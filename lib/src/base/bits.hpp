#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace bfs {

inline constexpr std::size_t kWordBits = 64;

/// The bits of test(0) to test(count - 1), for a count of up to 64. The tests all run at once,
/// whereas in a loop that branches on each, or lists those that pass, each waits for the last.
template <class Test>
[[gnu::always_inline]] inline std::uint64_t bits_where(std::size_t count, const Test& test) {
  std::uint64_t bits = 0;
#pragma GCC unroll 4
  for (std::size_t i = count; i > 0; --i) bits = 2 * bits + static_cast<std::uint64_t>(test(i - 1));
  return bits;
}

/// Calls visit(position) for each set bit, from the lowest. It is always inlined, so that it takes
/// on the instruction set of its caller.
template <class Visit>
[[gnu::always_inline]] inline void for_each_bit(std::uint64_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

}  // namespace bfs
