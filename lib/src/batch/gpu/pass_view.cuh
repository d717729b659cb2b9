// Up to 1,024 searches that share each pass over the edges (Then et al., VLDB 2014).
//
// A node has a mask of the searches that have reached it.
// In each level a node takes the OR of its in-neighbors' masks, and stops reading its row when no
// live search is missing. Levels read one array of masks and write the other; a node that does not
// change is not written, so what it has seen is the OR of the two.

#pragma once

#include "batch/costs.hpp"
#include "batch/gpu/method.cuh"
#include "batch/gpu/row_pieces.cuh"

namespace bfs::cuda {

inline constexpr unsigned kPassWidth = kGpuPassWidth;

/// A mask is made of quads, the 16 bytes that a lane can load at once.
inline constexpr unsigned kQuadBits = 128;

/// What the kernels of a level tell each other.
struct alignas(16) PassState {
  unsigned live[kWarpSize];    // a mask of the searches that are not over
  unsigned found[kPassWidth];  // by the last level, in SlicedCounters' order
  unsigned long long changed_arcs;
  bool is_narrow;  // only the neighbors of changed nodes are tried
  bool has_new_sources;
  bool is_over;
};

struct PassView {
  SearchesView searches;
  PiecesView in;
  PiecesView out;
  unsigned mask_quads;
  unsigned bitmap_words;
  EdgeCount narrow_arcs;
  PassState* state;
  unsigned* open;  // nodes that some live search may still reach

  Depth level;
  uint4* now;
  uint4* next;
  unsigned* changed;  // by the level before
  unsigned* changed_next;
  unsigned* near;  // out-neighbors of those
  unsigned* near_next;
};

/// How many blocks of the pull fill the card.
unsigned pull_blocks(const Card& card);

void launch_pull(const PassView& pass, unsigned blocks, cudaStream_t stream);

}  // namespace bfs::cuda
