#pragma once

#include <cstdint>

namespace bfs {

/// The most that this process can get: the machine's memory and swap, or any lower limit that the
/// shell or a container has set.
std::uint64_t memory_limit();

}  // namespace bfs
