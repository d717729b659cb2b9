// The moves that visit no new level: they start a search or change the frontier's form.

#pragma once

#include "search/gpu/level.cuh"
#include "search/gpu/sweep.cuh"

namespace bfs::cuda {

__device__ inline void reset(const Level& level) {
  const SearchView& search = level.search;
  auto* const pairs = reinterpret_cast<ulonglong2*>(search.keys);
  for (auto pair = thread_in_grid(); pair < search.graph.words * (kWarpSize / 2);
       pair += threads_in_grid()) {
    const auto v = static_cast<NodeId>(2 * pair);
    const unsigned blocked = search.blocked_word(v / kWarpSize) >> v % kWarpSize;
    pairs[pair] = {(blocked & 1) != 0 ? kBlocked : kUnseen,
                   (blocked & 2) != 0 ? kBlocked : kUnseen};
  }
  for (auto word = thread_in_grid(); word < search.graph.words; word += threads_in_grid()) {
    level.reached()[word] = level.reached_before()[word] = 0;
    if (!search.has_more_sources) level.reached_next()[word] = 0;
  }
}

__device__ inline void seed(const Level& level) {
  const SearchView& search = level.search;
  const auto seed_node = [&](NodeId source) {
    search.keys[source] = make_key(0, source);
    set_bit(level.reached(), source);
    level.count_found(1);
    level.stage(source);
  };
  if (search.has_more_sources) {
    const unsigned* const sources = level.reached_next();
    for_each_bit(search.graph.words, [&](unsigned word) { return sources[word]; }, seed_node);
  } else if (thread_in_grid() == 0 && search.first_source != kNoNode) {
    seed_node(search.first_source);
  }
  level.list_staged();
}

__device__ inline void list_marked(const Level& level) {
  const unsigned* const now = level.reached();
  const unsigned* const before = level.reached_before();
  for_each_bit(
      level.search.graph.words, [&](unsigned word) { return now[word] & ~before[word]; },
      [&](NodeId v) { level.stage(v); });
  level.list_staged();
}

__device__ inline void rewind(const Level& level) {
  const SearchView& search = level.search;
  const Depth depth = level.plan().depth;
  unsigned* const reached = level.reached();
  unsigned found = 0;
  sweep(
      0, search.graph.words, [&](NodeId v) { return depth_of(search.keys[v]); },
      [&](unsigned word) { return search.blocked_word(word); },
      [&](NodeId v, Depth own_depth, bool is_blocked) {
        if (is_blocked) return false;
        if (own_depth == depth) level.stage(v);
        if (own_depth > depth && own_depth != kUnreached) search.keys[v] = kUnseen;
        return own_depth <= depth;
      },
      [&](unsigned word, unsigned bits) {
        reached[word] = bits;
        found += count_bits(bits);
      });
  level.count_found(found);
  level.list_staged();
}

}  // namespace bfs::cuda
