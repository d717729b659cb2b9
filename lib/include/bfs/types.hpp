#pragma once

#include <cstdint>

namespace bfs {

using NodeId = std::uint32_t;
using EdgeCount = std::uint64_t;

inline constexpr NodeId kNoNode = 0xFFFF'FFFF;

/// One bit short of NodeId: the GPU packs a gate's output beside a position.
inline constexpr NodeId kMaxNodes = 0x7FFF'FFFE;

enum class Device : std::uint8_t { automatic, cpu, gpu };

}  // namespace bfs
