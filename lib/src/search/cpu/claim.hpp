#pragma once

#include <algorithm>
#include <atomic>
#include <bit>

#include "search/key.hpp"

namespace bfs::cpu {

/// Gives the edge's target this parent if none is better, and says whether the target is new.
/// Unless kIsAlone, other threads may claim the same node.
template <bool kIsAlone>
bool claim(Visit* visits, Edge edge, Depth depth) {
  const Key key = make_key(depth, edge.from);
  if constexpr (kIsAlone) {
    const auto held = std::bit_cast<Key>(visits[edge.to]);
    visits[edge.to] = std::bit_cast<Visit>(std::min(key, held));
    return held == kUnseen;
  } else {
    const std::atomic_ref<Visit> visit(visits[edge.to]);
    Visit held = visit.load(std::memory_order_relaxed);
    while (key < std::bit_cast<Key>(held)) {
      if (visit.compare_exchange_weak(held, {edge.from, depth}, std::memory_order_relaxed)) {
        return !held.reached();
      }
    }
    return false;
  }
}

}  // namespace bfs::cpu
