// From edges in any order to rows: each arc becomes an integer with its row above its neighbor, so
// that sorting the integers sorts the rows and brings repeats together.

#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>

#include <algorithm>
#include <bit>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>
#include <string>

#include "gpu/owned_rows.cuh"

namespace bfs::cuda {
namespace {

using Arc = unsigned long long;

/// Every loop becomes this one, which sorts first and is cut off.
constexpr Arc kLoop = 0;
constexpr unsigned long long kNoFault = ~0ULL;

enum class Arcs : std::uint8_t { forward, backward, both };

/// The caller's ids. A negative one reads as too large.
struct IdArray {
  const void* ids;
  bool is_wide;

  __device__ std::uint64_t operator[](EdgeCount i) const {
    return is_wide ? static_cast<const std::uint64_t*>(ids)[i]
                   : static_cast<const std::uint32_t*>(ids)[i];
  }
};

struct EdgeArrays {
  IdArray from;
  IdArray to;

  __device__ Edge operator()(EdgeCount i) const {
    const auto narrow = [](std::uint64_t id) {
      return id > kNoNode ? kNoNode : static_cast<NodeId>(id);
    };
    return {narrow(from[i]), narrow(to[i])};
  }
};

struct Job {
  NodeId nodes;
  EdgeCount edges;
  std::size_t slice_arcs;
  unsigned id_bits = static_cast<unsigned>(std::bit_width(std::max(nodes, 2U) - 1));
};

template <class EdgeAt>
__global__ void pack_arcs(EdgeAt edge_at, Job job, Arcs which, Arc* arcs,
                          unsigned long long* first_fault) {
  for (auto i = thread_in_grid(); i < job.edges; i += threads_in_grid()) {
    const Edge edge = edge_at(i);
    if (max(edge.from, edge.to) >= job.nodes) atomicMin(first_fault, i);
    const bool is_loop = edge.from == edge.to;
    const Arc forward = is_loop ? kLoop : Arc{edge.from} << job.id_bits | edge.to;
    const Arc backward = is_loop ? kLoop : Arc{edge.to} << job.id_bits | edge.from;
    arcs[i] = which == Arcs::backward ? backward : forward;
    if (which == Arcs::both) arcs[job.edges + i] = backward;
  }
}

__global__ void split_arcs(const Arc* arcs, EdgeCount count, Job job, EdgeCount* offsets,
                           NodeId* neighbors) {
  for (auto v = thread_in_grid(); v <= job.nodes; v += threads_in_grid()) {
    const Arc* const row = thrust::lower_bound(thrust::seq, arcs, arcs + count, v << job.id_bits);
    offsets[v] = static_cast<EdgeCount>(row - arcs);
  }
  for (auto i = thread_in_grid(); i < count; i += threads_in_grid()) {
    neighbors[i] = static_cast<NodeId>(arcs[i] & ((Arc{1} << job.id_bits) - 1));
  }
}

/// Copies the distinct arcs, and counts them. Each slice starts on the last arc of the one before,
/// and writes over its copy, so that repeats across the cut are seen.
EdgeCount copy_distinct(const Context& context, const Arc* sorted, EdgeCount count,
                        std::size_t slice_arcs, Arc* distinct) {
  const DeviceVector<unsigned> selected(context, 1);
  EdgeCount kept = 0;
  for (EdgeCount first = 0; first < count; first += slice_arcs) {
    const EdgeCount overlap = first == 0 ? 0 : 1;
    const int size = cub_count(std::min<EdgeCount>(slice_arcs, count - first) + overlap);
    kept -= overlap;
    run_cub(context, "dropping repeats", [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceSelect::Unique(scratch, bytes, sorted + first - overlap, distinct + kept,
                                       selected.raw(), size, context.stream());
    });
    kept += download_one(context, selected.raw());
  }
  return kept;
}

OwnedRows sort_into_rows(const Context& context, const Job& job, DeviceVector<Arc> arcs) {
  DeviceVector<Arc> spare(context, arcs.size());
  cub::DoubleBuffer<Arc> buffers(arcs.raw(), spare.raw());
  run_cub(context, "sorting", [&](void* scratch, std::size_t& bytes) {
    // The sort does take a 64-bit count in every CUDA 12.
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, buffers, std::uint64_t{arcs.size()}, 0,
                                          static_cast<int>(2 * job.id_bits), context.stream());
  });
  if (buffers.Current() != arcs.raw()) std::swap(arcs, spare);
  EdgeCount count = copy_distinct(context, arcs.raw(), arcs.size(), job.slice_arcs, spare.raw());
  arcs = {};
  const EdgeCount loops = count > 0 && download_one(context, spare.raw()) == kLoop ? 1 : 0;
  count -= loops;

  OwnedRows rows{{context, std::size_t{job.nodes} + 1}, {context, count}};
  split_arcs<<<resident_blocks(context.card()), kBlockSize, 0, context.stream()>>>(
      spare.raw() + loops, count, job, rows.offsets.raw(), rows.neighbors.raw());
  check_launch();
  context.wait();
  return rows;
}

template <class EdgeAt>
OwnedRows build_rows(const Context& context, const Job& job, const EdgeAt& edge_at, Arcs which) {
  DeviceVector<Arc> arcs(context, job.edges * (which == Arcs::both ? 2 : 1));
  const DeviceVector<unsigned long long> first_fault(context, 1);
  fill(first_fault, kNoFault, context.stream());
  pack_arcs<<<resident_blocks(context.card()), kBlockSize, 0, context.stream()>>>(
      edge_at, job, which, arcs.raw(), first_fault.raw());
  check_launch();
  if (const auto fault = download_one(context, first_fault.raw()); fault != kNoFault) {
    throw InputError("edge " + std::to_string(fault) + " has an id that is out of range for " +
                     std::to_string(job.nodes) + " nodes");
  }
  return sort_into_rows(context, job, std::move(arcs));
}

template <class EdgeAt>
DeviceCsr build(const Context& context, const Job& job, const EdgeAt& edge_at, bool directed) {
  return with_gpu(context, [&] {
    OwnedRows out = build_rows(context, job, edge_at, directed ? Arcs::forward : Arcs::both);
    OwnedRows in = directed ? build_rows(context, job, edge_at, Arcs::backward) : OwnedRows{};
    return csr_owning(context, std::move(out), std::move(in));
  });
}

}  // namespace

DeviceCsr build_csr(NodeId nodes, gpu::Ids from, gpu::Ids to, const gpu::BuildOptions& options,
                    gpu::Stream stream) {
  const EdgeArrays arrays{{from.data(), from.id_bytes() == 8}, {to.data(), to.id_bytes() == 8}};
  return build(Context(near_memory(options.gpu, from.data()), stream),
               {nodes, from.size(), kSliceArcs}, arrays, !options.undirected);
}

DeviceCsr build_csr(const Context& context, const EdgeRecipe& recipe, std::size_t slice_arcs) {
  return build(context, {recipe.nodes(), recipe.draws(), slice_arcs}, recipe, recipe.directed());
}

}  // namespace bfs::cuda
