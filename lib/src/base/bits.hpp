#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace bfs {

/// Calls visit(position) for each set bit, from the lowest. It is always inlined, so that it takes
/// on the instruction set of its caller.
template <class Visit>
[[gnu::always_inline]] inline void for_each_bit(std::uint64_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

}  // namespace bfs
