// What the search kernel sees: pointers into a graph, its index and one search's state.

#pragma once

#include "gpu/bitmap.cuh"
#include "gpu/row_list.cuh"
#include "gpu/rows_view.cuh"
#include "search/gpu/arrays.hpp"

namespace bfs::cuda {

inline constexpr unsigned kSearchBlockSize = 1024;

struct GraphView {
  RowsView out;
  RowsView in;
  const unsigned* enterable;       // a bitmap of the nodes that have an in-edge
  const unsigned* first_head;      // for each of its words, how many bits are set before it
  const ulonglong2* heads;         // of those nodes only
  const ulonglong2* second_heads;  // of the rest of their rows, or null
  const unsigned* long_heads;      // a bitmap of the nodes whose head is long
  const unsigned* leading_on;      // a bitmap of the nodes that, once found, may find another
  const uint4* last_group;         // a padded copy of the in-neighbors from last_group_start on
  EdgeCount last_group_start;
  unsigned words;  // in every bitmap
};

struct SearchView {
  GraphView graph;
  PlanLimits limits;
  Key* keys;
  RowList lists;
  unsigned* bitmaps;        // two, of the reached nodes, end to end
  NodeId* claims;           // a window's lowest parents; all kNoNode between levels
  const unsigned* blocked;  // a bitmap, or null
  LevelTally* tallies;
  unsigned* next_turn;  // the tally that the last search left clear
  PhaseRecord* records;
  NodeId first_source;    // kNoNode if there is none
  bool has_more_sources;  // then all of them are in the second bitmap
  NodeId target;

  [[nodiscard]] __device__ unsigned* bitmap(unsigned which) const {
    return bitmaps + which * graph.words;
  }
  [[nodiscard]] __device__ unsigned blocked_word(unsigned word) const {
    return blocked == nullptr ? 0 : blocked[word];
  }
};

/// How many blocks the search kernel runs: all must be resident at once.
unsigned search_blocks(const Card& card);

void launch_search(const SearchView& view, cudaStream_t stream);

}  // namespace bfs::cuda
