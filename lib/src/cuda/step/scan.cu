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

#include "cuda/device_vector.cuh"
#include "cuda/step/device_circuit.cuh"
#include "cuda/step/strategy.cuh"

namespace bfs::cuda {
namespace {

constexpr unsigned kBlockSize = 256;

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

__global__ void claim_by_edge(CircuitView circuit, const EdgeCount* row_starts, Batch batch) {
  const auto i = static_cast<unsigned>(thread_in_grid());
  if (i >= batch.edges) return;
  const EdgeCount edge = batch.first_edge + i;
  const EdgeCount* row =
      thrust::upper_bound(thrust::seq, row_starts, row_starts + circuit.frontier_size, edge) - 1;
  const NodeId parent = circuit.frontier[row - row_starts];
  const NodeId target = circuit.neighbors[circuit.offsets[parent] + (edge - *row)];
  static_cast<void>(circuit.claim(target, circuit.bid_of(i, parent)));
  batch.targets[i] = target;
}

__global__ void drop_losing_edges(CircuitView circuit, Batch batch) {
  const auto i = static_cast<unsigned>(thread_in_grid());
  if (i < batch.edges && rank_of(circuit.words[batch.targets[i]]) != i + 1) {
    batch.targets[i] = kNoNode;
  }
}

class ScanStep {
 public:
  ScanStep(const CircuitView& view, EdgeCount edges, unsigned batch_edges)
      : view_(view),
        edges_(edges),
        row_starts_(view.frontier_size),
        targets_(std::min<EdgeCount>(edges, batch_edges)) {
    std::size_t scan_bytes = 0;
    std::size_t select_bytes = 0;
    scan_degrees(nullptr, scan_bytes);
    compact(nullptr, select_bytes, targets_.size(), nullptr);
    scratch_ = DeviceVector<char>(std::max({scan_bytes, select_bytes, std::size_t{1}}));
  }

  [[nodiscard]] LaunchShape shape() const {
    return {blocks_for(targets_.size(), kBlockSize), kBlockSize};
  }

  void launch() {
    std::size_t bytes = scratch_.size();
    scan_degrees(raw(scratch_), bytes);
    unsigned found = 0;
    for (EdgeCount first = 0; first < edges_; first += targets_.size()) {
      const auto edges =
          static_cast<unsigned>(std::min<EdgeCount>(targets_.size(), edges_ - first));
      const Batch batch{first, edges, raw(targets_)};
      NodeId* const finds = view_.next_level.nodes + found;
      claim_by_edge<<<blocks_for(edges, kBlockSize), kBlockSize>>>(view_, raw(row_starts_), batch);
      drop_losing_edges<<<blocks_for(edges, kBlockSize), kBlockSize>>>(view_, batch);
      compact(raw(scratch_), bytes, edges, finds);
      if (edges == edges_) return;

      settle({finds, view_.next_level.size}, view_.words, nullptr);
      found += download(view_.next_level.size, 1).front();
    }
    check(cudaMemcpy(view_.next_level.size, &found, sizeof found, cudaMemcpyHostToDevice),
          "uploading");
  }

 private:
  void scan_degrees(void* scratch, std::size_t& bytes) {
    const auto degrees = thrust::make_transform_iterator(thrust::counting_iterator<unsigned>(0),
                                                         FrontierDegree{view_});
    check(cub::DeviceScan::ExclusiveSum(scratch, bytes, degrees, raw(row_starts_),
                                        static_cast<int>(view_.frontier_size)),
          "scanning");
  }

  void compact(void* scratch, std::size_t& bytes, std::size_t edges, NodeId* finds) {
    check(cub::DeviceSelect::If(scratch, bytes, raw(targets_), finds, view_.next_level.size,
                                static_cast<int>(edges), IsNode{}),
          "compacting");
  }

  CircuitView view_;
  EdgeCount edges_;
  DeviceVector<EdgeCount> row_starts_;
  DeviceVector<NodeId> targets_;
  DeviceVector<char> scratch_;
};

}  // namespace

StepPlan plan_scan(const CircuitView& view, const Circuit& circuit, const StepTuning& tuning) {
  const auto scan =
      std::make_shared<ScanStep>(view, tools::frontier_edges(circuit), tuning.scan_batch_edges);
  return {scan->shape(), [scan] { scan->launch(); }};
}

}  // namespace bfs::cuda
