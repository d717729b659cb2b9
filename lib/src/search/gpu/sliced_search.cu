// The search of a small graph, with no queue, no plan and no grid barrier.
//
// In a small graph a level is little work. Its time goes to loads that wait for each other: the
// frontier, its rows, their targets, and then the barrier. Here each block owns a slice of the
// nodes, and has the whole frontier as a bitmap in shared memory. At each level it tests every arc
// into its slice. That is far more work, but none of it leaves the multiprocessor. Then it posts
// its words of the next frontier on a board in global memory, and reads everybody's. So a level
// makes one trip to the L2 cache and back, and costs about the same from any source.
//
// A word on the board has a tag, by which a reader knows that it is new, so waiting for the words
// is the barrier. There are two boards, since a fast block can be one level ahead of a slow one.

#include "search/gpu/sliced_search.cuh"

namespace bfs::cuda {
namespace {

constexpr unsigned kNoClaim = ~0U;
constexpr unsigned kTag = 1U << kNodesInWord;

struct SlicedView {
  SearchView search;
  SlicesView slices;
  unsigned* boards;  // two, and after them each block's count of turns
};

/// The board of a turn, and its tag, which differs from that of the board's last turn.
struct Turn {
  __device__ Turn(const SlicedView& view, unsigned turn)
      : board(view.boards + turn % 2 * view.slices.words), tag(turn / 2 % 2 == 0 ? kTag : 0) {}

  unsigned* board;
  unsigned tag;
};

/// A block's view of the search. Its arrays are in shared memory.
struct SliceSearch {
  Slice slice;
  Visit* visits;
  unsigned* frontier;  // a bitmap of the whole graph
  unsigned* claims;    // for each bit of the slice, the least arc that has come to it
  unsigned* reached;   // bitmaps of the slice: before this level, ...
  unsigned* found;     // ... and in it

  __device__ void claim(PackedArc arc, Depth depth) const {
    if (atomicMin(claims + arc.target(), arc.bits) != kNoClaim) return;
    set_bit(found, arc.target());
    visits[slice.node_of(arc.target())].depth = depth;
  }

  /// Every arc from the frontier to an unreached node claims it. `ahead` holds this thread's arcs
  /// of the first round, before and after.
  __device__ void claim_level(const SlicesView& slices, Depth depth, uint4& ahead) const {
#pragma unroll 2
    for (unsigned round = 1; round <= slices.rounds; ++round) {
      const PackedArc arcs[] = {{ahead.x}, {ahead.y}, {ahead.z}, {ahead.w}};
      ahead = __ldg(&slices.own_arcs(round == slices.rounds ? 0 : round));
      unsigned hits[4];
#pragma unroll
      for (unsigned k = 0; k < 4; ++k) hits[k] = frontier[arcs[k].word()] & 1U << arcs[k].bit();
      if ((hits[0] | hits[1] | hits[2] | hits[3]) == 0) continue;
#pragma unroll
      for (unsigned k = 0; k < 4; ++k) {
        if (hits[k] != 0 && !has_bit(reached, arcs[k].target())) claim(arcs[k], depth);
      }
    }
    __syncthreads();
  }

  __device__ void post_level(Turn turn) const {
    const unsigned word = threadIdx.x;
    if (word >= slice.bits / kWarpSize) return;
    asm volatile("st.relaxed.gpu.global.u32 [%0], %1;"
                 :
                 : "l"(turn.board + slice.first_word + word), "r"(found[word] | turn.tag)
                 : "memory");
    reached[word] |= found[word];
    found[word] = 0;
  }

  /// Waits for all words of the level, and copies them. Returns whether it has any node.
  [[nodiscard]] __device__ bool read_level(Turn turn, unsigned words) const {
    constexpr unsigned kLoads = kMostFrontierWords / 4 / kSearchBlockSize;  // of four words each
    const unsigned first = threadIdx.x / kWarpSize * kWarpSize * kLoads + threadIdx.x % kWarpSize;
    unsigned any = 0;
    if (first < words / 4) {
      uint4 fours[kLoads];
      do {
#pragma unroll
        for (unsigned k = 0; k < kLoads; ++k) {
          asm volatile("ld.relaxed.gpu.global.v4.u32 {%0, %1, %2, %3}, [%4];"
                       : "=r"(fours[k].x), "=r"(fours[k].y), "=r"(fours[k].z), "=r"(fours[k].w)
                       : "l"(turn.board + min(4 * (first + k * kWarpSize), words - 4))
                       : "memory");
        }
        any = 0;
#pragma unroll
        for (uint4& four : fours) {
          four = {four.x ^ turn.tag, four.y ^ turn.tag, four.z ^ turn.tag, four.w ^ turn.tag};
          any |= four.x | four.y | four.z | four.w;
        }
      } while ((any & kTag) != 0);
#pragma unroll
      for (unsigned k = 0; k < kLoads; ++k) {
        const unsigned at = first + k * kWarpSize;
        if (at < words / 4) reinterpret_cast<uint4*>(frontier)[at] = fours[k];
      }
    }
    return __syncthreads_or(any != 0 ? 1 : 0) != 0;
  }
};

__device__ bool is_source(const SearchView& search, NodeId v) {
  return search.has_more_sources ? has_bit(search.bitmap(1), v) : v == search.first_source;
}

__device__ void record_level(const SearchView& search, Depth depth, Move move) {
  if (blockIdx.x != 0 || threadIdx.x != kSearchBlockSize - 1) return;
  if (depth + 1 >= kPhaseRecords && move != Move::done) return;
  search.records[min(depth, kPhaseRecords - 1)] = {clock64(), depth, move};
}

__global__ void __launch_bounds__(kSearchBlockSize, 1)
    sliced_search_kernel(const __grid_constant__ SlicedView view) {
  extern __shared__ uint4 slice_memory[];
  const SearchView& search = view.search;
  const SlicesView& slices = view.slices;
  record_level(search, 0, Move::pull);
  uint4 ahead = __ldg(&slices.own_arcs(0));
  unsigned& own_turns = view.boards[2 * slices.words + blockIdx.x];
  const unsigned first_turn = own_turns;
  const Slice slice = slices.own();
  auto* const frontier = reinterpret_cast<unsigned*>(slice_memory);
  unsigned* const claims = frontier + slices.words;
  unsigned* const reached = claims + slices.most_bits;
  unsigned* const found = reached + slices.most_bits / kWarpSize;
  auto* const visits = reinterpret_cast<Visit*>(search.keys);
  const SliceSearch own{slice, visits, frontier, claims, reached, found};

  // A source is claimed by an arc from itself.
  for (unsigned bit = threadIdx.x; bit < slice.bits; bit += kSearchBlockSize) {
    const bool starts = slice.has_node(bit) && is_source(search, slice.node_of(bit));
    const unsigned sources = __ballot_sync(kAllLanes, starts);
    claims[bit] = starts ? PackedArc::of(slice.first_word * kWarpSize + bit, bit) : kNoClaim;
    if (starts) visits[slice.node_of(bit)].depth = 0;
    if (bit % kWarpSize != 0) continue;
    reached[bit / kWarpSize] = 0;
    found[bit / kWarpSize] = sources;
  }
  const auto target_slice = static_cast<unsigned>(__syncthreads_count(
      threadIdx.x < slices.count && slices.starts[threadIdx.x + 1] <= search.target ? 1 : 0));

  Depth depth = 0;
  for (;; ++depth) {
    const Turn turn(view, first_turn + depth);
    own.post_level(turn);
    if (!own.read_level(turn, slices.words) || depth >= search.limits.max_depth ||
        (search.target != kNoNode && has_bit(frontier, bit_of(search.target, target_slice))))
      break;
    own.claim_level(slices, depth + 1, ahead);
    record_level(search, depth + 1, Move::pull);
  }

#pragma unroll 4
  for (unsigned bit = threadIdx.x; bit < slice.bits; bit += kSearchBlockSize) {
    const PackedArc arc{claims[bit]};
    if (arc.bits != kNoClaim) {
      visits[slice.node_of(bit)].parent = __ldg(slices.first_nodes + arc.word()) + arc.bit();
    } else if (slice.has_node(bit)) {
      search.keys[slice.node_of(bit)] = kUnseen;
    }
  }
  if (threadIdx.x == 0) own_turns = first_turn + depth + 1;
  record_level(search, depth + 1, Move::done);
}

}  // namespace

SlicedSearch::SlicedSearch(const Context& context, std::shared_ptr<const Slices> slices)
    : slices_(std::move(slices)),
      board_(context, 2 * slices_->view().words + slices_->view().count) {
  allow_all_shared_memory(context.card(), sliced_search_kernel);
  fill(board_, 0, context.stream());
}

std::unique_ptr<SlicedSearch> SlicedSearch::fork(const Context& context) const {
  if (!context.has_room(board_.size() * sizeof(unsigned))) return nullptr;
  return std::make_unique<SlicedSearch>(context, slices_);
}

void SlicedSearch::launch(const SearchView& search, cudaStream_t stream) const {
  const SlicesView& slices = slices_->view();
  launch_cooperative(sliced_search_kernel, slices.count, kSearchBlockSize,
                     SlicedView{search, slices, board_.raw()}, stream, slices.shared_bytes());
}

}  // namespace bfs::cuda
