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

/// A block's shared memory.
struct SliceState {
  unsigned* frontier;  // the whole graph's
  unsigned* claims;    // for each bit of the slice, the least bit of a parent
  unsigned* reached;   // a bitmap of the slice
};

/// Gives the nodes with a new claim their depth, and posts them.
__device__ void post_level(const Slice& slice, const SliceState& state, Turn turn, Visit* visits,
                           Depth depth) {
  for (unsigned bit = threadIdx.x; bit < slice.bits; bit += kSearchBlockSize) {
    const unsigned word = bit / kWarpSize;
    const unsigned before = state.reached[word];
    const unsigned claimed = __ballot_sync(kAllLanes, state.claims[bit] != kNoClaim);
    const unsigned found = claimed & ~before;
    __syncwarp();
    if (bit % kWarpSize == 0) {
      asm volatile("st.relaxed.gpu.global.u32 [%0], %1;"
                   :
                   : "l"(turn.board + slice.first_word + word), "r"(found | turn.tag)
                   : "memory");
      state.reached[word] = claimed;
    }
    if ((found >> bit % kWarpSize & 1) != 0) visits[slice.node_at(bit)].depth = depth;
  }
}

/// Waits for all words of the level, and copies them. Returns whether it has any node.
__device__ bool read_level(Turn turn, unsigned words, unsigned* frontier) {
  constexpr unsigned kMostLoads = kMostFrontierWords / 4 / kSearchBlockSize;
  unsigned any = 0;
  unsigned missing = 0;  // a bit for each of this thread's loads
  for (unsigned i = threadIdx.x; i < words / 4; i += kSearchBlockSize) missing = 2 * missing + 1;
  while (missing != 0) {
    uint4 loaded[kMostLoads];
#pragma unroll
    for (unsigned k = 0; k < kMostLoads; ++k) {
      if ((missing >> k & 1) == 0) continue;
      asm volatile("ld.relaxed.gpu.global.v4.u32 {%0, %1, %2, %3}, [%4];"
                   : "=r"(loaded[k].x), "=r"(loaded[k].y), "=r"(loaded[k].z), "=r"(loaded[k].w)
                   : "l"(turn.board + 4 * (threadIdx.x + k * kSearchBlockSize))
                   : "memory");
    }
#pragma unroll
    for (unsigned k = 0; k < kMostLoads; ++k) {
      if ((missing >> k & 1) == 0) continue;
      const uint4 four{loaded[k].x ^ turn.tag, loaded[k].y ^ turn.tag, loaded[k].z ^ turn.tag,
                       loaded[k].w ^ turn.tag};
      const unsigned all = four.x | four.y | four.z | four.w;
      if ((all & kTag) != 0) continue;
      reinterpret_cast<uint4*>(frontier)[threadIdx.x + k * kSearchBlockSize] = four;
      any |= all;
      missing &= ~(1U << k);
    }
  }
  return __syncthreads_or(any != 0 ? 1 : 0) != 0;
}

/// Every arc from the frontier to an unreached node claims it. Bits are in the order of the nodes,
/// so the least claim names the lowest parent.
__device__ void claim_level(const SlicesView& slices, const SliceState& state) {
#pragma unroll 2
  for (unsigned round = 0; round < slices.rounds; ++round) {
    const uint4 four = __ldg(&slices.own_arcs(round));
    const unsigned arcs[] = {four.x, four.y, four.z, four.w};
    unsigned hits[4];
#pragma unroll
    for (unsigned k = 0; k < 4; ++k)
      hits[k] = state.frontier[arcs[k] / kWarpSize % kMostFrontierWords] >> arcs[k] % kWarpSize;
    if (((hits[0] | hits[1] | hits[2] | hits[3]) & 1) == 0) continue;
#pragma unroll
    for (unsigned k = 0; k < 4; ++k) {
      const unsigned target = arcs[k] >> kSourceBits;
      if ((hits[k] & 1) != 0 && !has_bit(state.reached, target))
        atomicMin(state.claims + target, arcs[k] % (1U << kSourceBits));
    }
  }
  __syncthreads();
}

__device__ bool is_source(const SearchView& search, NodeId v) {
  return v != kNoNode &&
         (search.has_more_sources ? has_bit(search.bitmap(1), v) : v == search.first_source);
}

__device__ void record_level(const SearchView& search, Depth depth, Move move) {
  if (thread_in_grid() != 0 || (depth + 1 >= kPhaseRecords && move != Move::done)) return;
  search.records[min(depth, kPhaseRecords - 1)] = {clock64(), depth, move};
}

__global__ void __launch_bounds__(kSearchBlockSize, 1)
    sliced_search_kernel(const __grid_constant__ SlicedView view) {
  extern __shared__ uint4 slice_memory[];
  const SearchView& search = view.search;
  const SlicesView& slices = view.slices;
  auto* const memory = reinterpret_cast<unsigned*>(slice_memory);
  const SliceState state{memory, memory + slices.words, memory + slices.words + slices.most_bits};
  auto* const visits = reinterpret_cast<Visit*>(search.keys);
  record_level(search, 0, Move::pull);

  unsigned& own_turns = view.boards[2 * slices.words + blockIdx.x];
  const unsigned first_turn = own_turns;
  const Slice slice = slices.own();
  for (unsigned bit = threadIdx.x; bit < slice.bits; bit += kSearchBlockSize) {
    const unsigned own_bit = slice.first_word * kWarpSize + bit;
    state.claims[bit] = is_source(search, slice.node_at(bit)) ? own_bit : kNoClaim;
    if (bit % kWarpSize == 0) state.reached[bit / kWarpSize] = 0;
  }
  const auto target_slice = static_cast<unsigned>(__syncthreads_count(
      threadIdx.x < slices.count && slices.starts[threadIdx.x + 1] <= search.target ? 1 : 0));

  Depth depth = 0;
  for (;; ++depth) {
    const Turn turn(view, first_turn + depth);
    post_level(slice, state, turn, visits, depth);
    if (!read_level(turn, slices.words, state.frontier) || depth >= search.limits.max_depth ||
        (search.target != kNoNode && has_bit(state.frontier, bit_of(search.target, target_slice))))
      break;
    claim_level(slices, state);
    record_level(search, depth + 1, Move::pull);
  }

#pragma unroll 4
  for (unsigned bit = threadIdx.x; bit < slice.bits; bit += kSearchBlockSize) {
    const NodeId v = slice.node_at(bit);
    const unsigned claim = state.claims[bit];
    if (v == kNoNode) continue;
    if (claim == kNoClaim) {
      search.keys[v] = kUnseen;
    } else {
      visits[v].parent = __ldg(slices.first_nodes + claim / kWarpSize) + claim % kWarpSize;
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
