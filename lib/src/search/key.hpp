// How both engines give the sequential program's answer.
//
// A node's Visit, read as one integer, has its depth above its parent. So "the earliest level,
// then the lowest parent" is simply the least key, and an atomic minimum finds it in any order.

#pragma once

#include <bit>

#include "base/host_device.hpp"
#include "bfs/search.hpp"

namespace bfs {

using Key = unsigned long long;

inline constexpr Key kUnseen = ~Key{0};

/// While a circuit is searched, the key of a node that may not be entered: no claim is lower.
inline constexpr Key kBlocked = 0;

BFS_HOST_DEVICE constexpr Key make_key(Depth depth, NodeId parent) {
  return Key{depth} << 32 | parent;
}
BFS_HOST_DEVICE constexpr Depth depth_of(Key key) { return static_cast<Depth>(key >> 32); }
BFS_HOST_DEVICE constexpr NodeId parent_of(Key key) { return static_cast<NodeId>(key); }

static_assert(std::endian::native == std::endian::little && sizeof(Visit) == sizeof(Key));

}  // namespace bfs
