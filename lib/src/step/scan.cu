// Scan and compaction: no queue atomics, and the next level comes out in sequential order.
//
// A scan of the frontier's degrees numbers its edges as the sequential loop would meet them. Each
// edge claims its target with that number as its rank. Afterwards the edges whose rank stayed are
// exactly the sequential loop's finds, and a stable compaction lists their targets.

#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <algorithm>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <memory>

#include "gpu/device_vector.cuh"
#include "step/device_circuit.cuh"
#include "step/strategy.cuh"

namespace bfs::cuda {
namespace {

struct FrontierDegree {
  CircuitView circuit;
  __device__ EdgeCount operator()(unsigned position) const {
    const NodeId node = circuit.frontier[position];
    return circuit.offsets[node + 1] - circuit.offsets[node];
  }
};

struct IsNode {
  __device__ bool operator()(NodeId target) const { return target != kNoNode; }
};

/// Ranks have 31 bits and `targets` takes memory, so a huge frontier goes a batch at a time.
struct Batch {
  EdgeCount first_edge;
  unsigned edges;
  NodeId* targets;
};

/// A thread for each edge. A binary search in the scanned degrees finds the row that holds it.
__global__ void claim_by_edge(CircuitView circuit, const EdgeCount* row_starts, Batch batch) {
  const auto i = static_cast<unsigned>(thread_in_grid());
  if (i >= batch.edges) return;
  const EdgeCount edge = batch.first_edge + i;
  const EdgeCount* row =
      thrust::upper_bound(thrust::seq, row_starts, row_starts + circuit.frontier_size, edge) - 1;
  const NodeId parent = circuit.frontier[row - row_starts];
  const NodeId target = circuit.neighbors[circuit.offsets[parent] + (edge - *row)];
  batch.targets[i] = target;

  const Node node = circuit.nodes[target];
  if (node.visited) return;
  const bool signal = circuit.nodes[parent].output == 1;
  const unsigned output = evaluate(node.gate, signal, node.input) ? 1 : 0;
  atomicMin(&circuit.claims[target], 2 * (i + 1) + output);
}

__global__ void drop_losing_edges(CircuitView circuit, Batch batch) {
  const auto i = static_cast<unsigned>(thread_in_grid());
  if (i < batch.edges && circuit.claims[batch.targets[i]] / 2 != i + 1) {
    batch.targets[i] = kNoNode;
  }
}

class Scan final : public StepStrategy {
 public:
  Scan(const Context& context, const StepLoad& load, unsigned batch_edges)
      : context_(context),
        row_starts_(context, load.frontier_size),
        targets_(context, std::min<EdgeCount>(load.edges, batch_edges)) {
    load_kernels(claim_by_edge, drop_losing_edges);
    std::size_t scan_bytes = 0;
    std::size_t select_bytes = 0;
    scan_degrees(nullptr, scan_bytes, {}, nullptr);
    compact(nullptr, select_bytes, targets_.size(), {}, nullptr);
    scratch_ = {context, std::max({scan_bytes, select_bytes, std::size_t{1}})};
  }

  [[nodiscard]] LaunchShape shape(unsigned /*frontier_size*/) const override {
    return {blocks_for(targets_.size()), kBlockSize};
  }

  void launch(const CircuitView& circuit, EdgeCount edges, cudaStream_t stream) override {
    std::size_t bytes = scratch_.size();
    scan_degrees(scratch_.raw(), bytes, circuit, stream);
    unsigned found = 0;
    for (EdgeCount first = 0; first < edges; first += targets_.size()) {
      const auto size = static_cast<unsigned>(std::min<EdgeCount>(targets_.size(), edges - first));
      const Batch batch{first, size, targets_.raw()};
      CircuitView rest = circuit;
      rest.next_level += found;
      claim_by_edge<<<blocks_for(size), kBlockSize, 0, stream>>>(circuit, row_starts_.raw(), batch);
      drop_losing_edges<<<blocks_for(size), kBlockSize, 0, stream>>>(circuit, batch);
      compact(scratch_.raw(), bytes, size, rest, stream);
      if (size == edges) return;

      settle(context_.card(), rest, stream);
      found += download_one(context_.on(stream), circuit.next_size);
    }
    copy_on_stream(circuit.next_size, &found, 1, stream);
    context_.on(stream).wait();
  }

 private:
  void scan_degrees(void* scratch, std::size_t& bytes, const CircuitView& circuit,
                    cudaStream_t stream) {
    const auto degrees = thrust::make_transform_iterator(thrust::counting_iterator<unsigned>(0),
                                                         FrontierDegree{circuit});
    check(cub::DeviceScan::ExclusiveSum(scratch, bytes, degrees, row_starts_.raw(),
                                        cub_count(row_starts_.size()), stream),
          "scanning");
  }

  void compact(void* scratch, std::size_t& bytes, std::size_t edges, const CircuitView& circuit,
               cudaStream_t stream) {
    check(cub::DeviceSelect::If(scratch, bytes, targets_.raw(), circuit.next_level,
                                circuit.next_size, cub_count(edges), IsNode{}, stream),
          "compacting");
  }

  Context context_;
  DeviceVector<EdgeCount> row_starts_;
  DeviceVector<NodeId> targets_;
  DeviceVector<char> scratch_;
};

}  // namespace

StrategyPtr make_scan(const Context& context, const StepLoad& load, const StepTuning& tuning) {
  return std::make_unique<Scan>(context, load, tuning.scan_batch_edges);
}

}  // namespace bfs::cuda
