// One level of a shared pass. A mask of 1,024 bits is spread over eight lanes, so a warp works on
// four nodes at a time. The four groups move along their rows together, and one that is done early
// loads nothing more.

#include "batch/gpu/pass_view.cuh"
#include "batch/gpu/sliced_counters.cuh"
#include "gpu/bitmap.cuh"

namespace bfs::cuda {
namespace {

constexpr unsigned kPullBlockSize = 384;  // two blocks leave each thread 80 registers
constexpr unsigned kGroupLanes = kPassWidth / kQuadBits;
constexpr unsigned kGroups = kWarpSize / kGroupLanes;
constexpr unsigned kListedArcs = 32;  // a group lists so many neighbors, and then loads their masks

__device__ uint4 without(uint4 a, uint4 b) {
  return {a.x & ~b.x, a.y & ~b.y, a.z & ~b.z, a.w & ~b.w};
}
__device__ bool any_bit(uint4 a) { return (a.x | a.y | a.z | a.w) != 0; }

/// Sets the bits, and returns what was there.
__device__ uint4 atomic_or(uint4* place, uint4 bits) {
  return {atomicOr(&place->x, bits.x), atomicOr(&place->y, bits.y), atomicOr(&place->z, bits.z),
          atomicOr(&place->w, bits.w)};
}

__device__ unsigned group_id() { return lane_id() / kGroupLanes; }
__device__ unsigned quad_id() { return lane_id() % kGroupLanes; }

/// A group's part of a ballot.
__device__ unsigned votes_of(unsigned votes, unsigned group) {
  return votes >> group * kGroupLanes & ((1U << kGroupLanes) - 1);
}

/// A Piece on its way to a group.
struct alignas(16) Task {
  const NodeId* neighbors;
  NodeId node;
  unsigned length : 30;
  unsigned is_whole_row : 1;
  unsigned is_current : 1;  // `now` has all that the node has seen
};

struct WarpMemory {
  Task tasks[kWarpSize];
  alignas(16) NodeId lists[kGroups][kListedArcs + 4];  // padded, to spread over the banks
  uint4 fresh[kWarpSize];
};

class MaskPuller {
 public:
  __device__ MaskPuller(const PassView& pass, WarpMemory& memory, unsigned* found)
      : pass_(pass),
        memory_(memory),
        live_(reinterpret_cast<const uint4*>(pass.state->live)[quad_id()]),
        counters_(found) {}

  /// Each lane brings a piece, or none.
  __device__ void pull(const Piece& own, bool has_new_sources) {
    const bool has_piece = own.node != kNoNode;
    const unsigned lanes = __ballot_sync(kAllLanes, has_piece);
    const unsigned rank = count_bits(lanes & ((1U << lane_id()) - 1));
    if (has_piece) {
      memory_.tasks[rank] = {
          pass_.in.rows.neighbors + own.begin, own.node, own.length, own.is_whole_row,
          own.is_whole_row && !has_new_sources && has_bit(pass_.changed, own.node)};
    }
    __syncwarp();
    Votes own_votes{};
    for (unsigned first = 0; first < count_bits(lanes); first += kGroups) {
      const bool has_task = first + group_id() < count_bits(lanes);
      const Votes votes = work_on(has_task ? memory_.tasks[first + group_id()] : Task{}, has_task);
      if (rank - first < kGroups) own_votes = votes;
    }
    __syncwarp();
    if (!has_piece) return;
    const unsigned bit = 1U << own.node % kWarpSize;
    if (votes_of(own_votes.missing, rank % kGroups) == 0) {
      atomicAnd(pass_.open + own.node / kWarpSize, ~bit);
    }
    if (votes_of(own_votes.fresh, rank % kGroups) == 0) return;
    const EdgeCount degree = pass_.out.rows.degree(own.node);
    if ((atomicOr(pass_.changed_next + own.node / kWarpSize, bit) & bit) == 0)
      changed_arcs += degree;
  }

  __device__ void flush() { counters_.flush(); }

  unsigned long long changed_arcs = 0;

 private:
  /// The lanes whose quad still misses a search, and those whose quad has gained one.
  struct Votes {
    unsigned missing;
    unsigned fresh;
  };

  [[nodiscard]] __device__ std::size_t quad_of(NodeId v) const {
    return std::size_t{v} * pass_.mask_quads + quad_id();
  }

  __device__ Votes work_on(const Task& task, bool has_task) {
    // Quads past the last search have no live bit, and are never touched.
    const bool has_quad = has_task && any_bit(live_);
    const std::size_t quad = quad_of(task.node);
    const uint4 now = has_quad ? __ldg(pass_.now + quad) : live_;
    const uint4 next = has_quad && !task.is_current ? __ldcg(pass_.next + quad) : uint4{};
    unsigned listed = list_changed(task, 0, true);
    const uint4 wanted = without(without(live_, now), next);

    uint4 missing = wanted;
    for (unsigned first = kListedArcs;; first += kListedArcs) {
      missing = take_listed(listed, missing);
      const bool goes_on = votes_of(__ballot_sync(kAllLanes, any_bit(missing)), group_id()) != 0 &&
                           first < task.length;
      if (!__any_sync(kAllLanes, goes_on)) break;
      listed = list_changed(task, first, goes_on);
    }

    uint4 fresh = without(wanted, missing);
    const Votes votes{__ballot_sync(kAllLanes, any_bit(missing)),
                      __ballot_sync(kAllLanes, any_bit(fresh))};
    if (votes.fresh == 0) return votes;
    if (has_quad && votes_of(votes.fresh, group_id()) != 0) {
      const uint4 seen = without(live_, missing);  // searches that are over no longer matter
      if (task.is_whole_row) {
        pass_.next[quad] = seen;
      } else {
        fresh = without(fresh, atomic_or(pass_.next + quad, seen));  // another piece may be first
      }
    }
    count(task.node, fresh, votes.fresh);
    return votes;
  }

  /// Lists the changed ones among a task's next neighbors, and returns how many they are.
  __device__ unsigned list_changed(const Task& task, unsigned first, bool is_wanted) {
    constexpr unsigned kPerLane = kListedArcs / kGroupLanes;
    NodeId neighbors[kPerLane];
    bool is_changed[kPerLane];
#pragma unroll
    for (unsigned k = 0; k < kPerLane; ++k) {
      const unsigned i = first + k * kGroupLanes + quad_id();
      neighbors[k] = is_wanted && i < task.length ? __ldcs(task.neighbors + i) : kNoNode;
    }
#pragma unroll
    for (unsigned k = 0; k < kPerLane; ++k) {
      is_changed[k] = neighbors[k] != kNoNode && has_bit(pass_.changed, neighbors[k]);
    }
    unsigned listed = 0;
#pragma unroll
    for (unsigned k = 0; k < kPerLane; ++k) {
      const unsigned votes = votes_of(__ballot_sync(kAllLanes, is_changed[k]), group_id());
      const unsigned place = listed + count_bits(votes & ((1U << quad_id()) - 1));
      if (is_changed[k]) memory_.lists[group_id()][place] = neighbors[k];
      listed += count_bits(votes);
    }
    __syncwarp();
    return listed;
  }

  /// Takes from `missing` what the listed neighbors have. A lane that misses nothing loads nothing,
  /// which spares its sector of each mask.
  __device__ uint4 take_listed(unsigned listed, uint4 missing) const {
    constexpr unsigned kInFlight = 8;
    const NodeId* const list = memory_.lists[group_id()];
    for (unsigned first = 0; first < listed && any_bit(missing); first += kInFlight) {
      uint4 loaded[kInFlight];
#pragma unroll
      for (unsigned k = 0; k < kInFlight; ++k) {
        loaded[k] = first + k < listed ? __ldg(pass_.now + quad_of(list[first + k])) : uint4{};
      }
#pragma unroll
      for (const uint4 quad : loaded) missing = without(missing, quad);
    }
    __syncwarp();
    return missing;
  }

  /// The counters take a mask as a word in each lane, so the quads go through shared memory.
  __device__ void count(NodeId node, uint4 fresh, unsigned votes) {
    memory_.fresh[lane_id()] = fresh;
    __syncwarp();
#pragma unroll
    for (unsigned group = 0; group < kGroups; ++group) {
      if (votes_of(votes, group) == 0) continue;
      const unsigned word = (&memory_.fresh[group * kGroupLanes].x)[lane_id()];
      counters_.add(word);
      if (pass_.searches.matrix != nullptr)
        write_depths(from_lane(node, group * kGroupLanes), word);
    }
    __syncwarp();
  }

  __device__ void write_depths(NodeId v, unsigned word) const {
    for (; word != 0; word &= word - 1) {
      const unsigned search = lane_id() * kWarpSize + lowest_bit(word);
      pass_.searches.entry(search, v) = pass_.level + 1 - pass_.searches.starts[search];
    }
  }

  const PassView& pass_;
  WarpMemory& memory_;
  uint4 live_;
  SlicedCounters counters_;
};

__global__ void __launch_bounds__(kPullBlockSize, 2)
    pull_masks(const __grid_constant__ PassView pass) {
  __shared__ unsigned found[kPassWidth];
  __shared__ WarpMemory memories[kPullBlockSize / kWarpSize];
  __shared__ unsigned long long changed_arcs;
  PassState& state = *pass.state;
  if (state.is_over) return;
  for (unsigned i = threadIdx.x; i < kPassWidth; i += kPullBlockSize) found[i] = 0;
  if (threadIdx.x == 0) changed_arcs = 0;
  __syncthreads();

  const bool is_narrow = state.is_narrow;
  const bool has_new_sources = state.has_new_sources;
  MaskPuller puller(pass, memories[threadIdx.x / kWarpSize], found);
  pass.in.for_each(
      [&](NodeId v) { return (!is_narrow || has_bit(pass.near, v)) && has_bit(pass.open, v); },
      [&](const Piece& piece) { puller.pull(piece, has_new_sources); });
  puller.flush();

  const auto warp =
      cooperative_groups::tiled_partition<kWarpSize>(cooperative_groups::this_thread_block());
  const auto warp_arcs = cooperative_groups::inclusive_scan(warp, puller.changed_arcs);
  if (lane_id() == kWarpSize - 1 && warp_arcs != 0) atomicAdd(&changed_arcs, warp_arcs);
  __syncthreads();
  for (unsigned i = threadIdx.x; i < kPassWidth; i += kPullBlockSize) {
    if (found[i] != 0) atomicAdd(state.found + i, found[i]);
  }
  if (threadIdx.x == 0 && changed_arcs != 0) atomicAdd(&state.changed_arcs, changed_arcs);
}

}  // namespace

unsigned pull_blocks(const Card& card) {
  return occupancy(pull_masks, kPullBlockSize) * card.multiprocessors;
}

void launch_pull(const PassView& pass, unsigned blocks, cudaStream_t stream) {
  pull_masks<<<blocks, kPullBlockSize, 0, stream>>>(pass);
}

}  // namespace bfs::cuda
