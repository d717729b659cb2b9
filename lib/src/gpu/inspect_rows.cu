#include "gpu/device_vector.cuh"
#include "gpu/inspect_rows.cuh"
#include "gpu/warp.cuh"

namespace bfs::cuda {
namespace {

/// A warp to a row.
__global__ void inspect(const EdgeCount* offsets, const NodeId* neighbors, NodeId nodes,
                        EdgeCount arcs, RowsFacts* facts) {
  RowsFacts own{};
  own.has_fault = offsets[0] != 0 || offsets[nodes] != arcs;
  for (NodeId u = warp_in_grid(); u < nodes && !own.has_fault; u += warps_in_grid()) {
    const EdgeCount begin = offsets[u];
    const EdgeCount end = offsets[u + 1];
    own.has_fault = begin > end || end > arcs;
    own.longest_row = max(own.longest_row, static_cast<unsigned long long>(end - begin));
    for (EdgeCount e = begin + lane_id(); e < end && !own.has_fault; e += kWarpSize) {
      const NodeId v = neighbors[e];
      own.has_fault = v >= nodes;
      own.has_unsorted_row |= v == u || (e > begin && v <= neighbors[e - 1]);
      own.fingerprint += hash_of_arc(u, v);
      own.turned_fingerprint += hash_of_arc(v, u);
    }
  }
  atomicMax(&facts->longest_row, own.longest_row);
  atomicAdd(&facts->fingerprint, own.fingerprint);
  atomicAdd(&facts->turned_fingerprint, own.turned_fingerprint);
  if (own.has_fault) facts->has_fault = true;
  if (own.has_unsorted_row) facts->has_unsorted_row = true;
}

}  // namespace

RowsFacts inspect_rows(const Context& context, gpu::Rows rows) {
  const std::size_t nodes = rows.offsets.size() - 1;
  if (nodes > kMaxNodes)
    throw InputError("n nodes need n + 1 offsets, and n must be below 2^31 - 1");
  const DeviceVector<RowsFacts> device_facts(context, 1);
  fill(device_facts, RowsFacts{}, context.stream());
  inspect<<<resident_blocks(context.card()), kBlockSize, 0, context.stream()>>>(
      rows.offsets.data(), rows.neighbors.data(), static_cast<NodeId>(nodes), rows.neighbors.size(),
      device_facts.raw());
  check_launch();
  const RowsFacts facts = download_one(context, device_facts.raw());
  if (facts.has_fault) {
    throw InputError(
        "offsets must rise from 0 to the number of neighbors, and neighbors must be nodes");
  }
  return facts;
}

}  // namespace bfs::cuda
