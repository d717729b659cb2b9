// Updates the bounds of bounds.hpp on the card. Each block adds up the totals of its own nodes, and
// the host adds up those of the blocks.

#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/tabulate.h>

#include <cub/block/block_reduce.cuh>

#include "batch/gpu/method.cuh"
#include "search/gpu/device_search.cuh"

namespace bfs::cuda {
namespace {

constexpr unsigned kPassBlockSize = 1024;

struct AddResults {
  template <class Result>
  __device__ Result operator()(Result sum, const Result& more) const {
    sum.add(more);
    return sum;
  }
};

template <class Pass>
__global__ void __launch_bounds__(kPassBlockSize)
    pass_over_nodes(Pass pass, NodeId nodes, typename Pass::Result* by_block) {
  using Reduce = cub::BlockReduce<typename Pass::Result, kPassBlockSize>;
  __shared__ typename Reduce::TempStorage scratch;
  typename Pass::Result own;
  for (auto v = thread_in_grid(); v < nodes; v += threads_in_grid())
    pass(static_cast<NodeId>(v), own);
  own = Reduce(scratch).Reduce(own, AddResults{});
  if (threadIdx.x == 0) by_block[blockIdx.x] = own;
}

struct FirstBounds {
  const EdgeCount* offsets;

  __device__ NodeBounds operator()(std::size_t v) const {
    return first_bounds(offsets, static_cast<NodeId>(v));
  }
};

struct ListCandidate {
  const NodeBounds* bounds;
  Candidate* listed;
  unsigned* count;
  Depth longest;

  __device__ void operator()(NodeId v) const {
    if (bounds[v].upper > longest)
      listed[atomicAdd(count, 1)] = {v, bounds[v].upper, bounds[v].from_center};
  }
};

class DeviceBounds final : public Bounds {
 public:
  explicit DeviceBounds(const DeviceCsr& graph)
      : context_(graph.context),
        offsets_(graph.out.offsets.data()),
        bounds_(context_, graph.node_count()),
        picks_(context_, std::min(blocks_for(graph.node_count(), kPassBlockSize),
                                  resident_blocks(context_.card(), kPassBlockSize))),
        findings_(context_, picks_.size()) {
    thrust::tabulate(queued_on(context_.stream()), bounds_.begin(), bounds_.end(),
                     FirstBounds{offsets_});
  }

  Pick farthest(SearchEngine& forward) override {
    return over_nodes(FarthestPass{device_search_of(forward).visits()}, picks_);
  }

  Findings narrow(SearchEngine& forward, SearchEngine& backward, const Narrowing& known) override {
    return over_nodes(NarrowingPass{offsets_, device_search_of(forward).visits(),
                                    device_search_of(backward).visits(), bounds_.raw(), known},
                      findings_);
  }

  std::vector<Candidate> candidates(Depth longest, NodeId most) override {
    return with_gpu(context_, [&] {
      const DeviceVector<Candidate> listed(context_, most);
      const DeviceVector<unsigned> count(context_, 1);
      fill(count, 0, context_.stream());
      thrust::for_each_n(queued_on(context_.stream()), thrust::counting_iterator<NodeId>(0),
                         bounds_.size(),
                         ListCandidate{bounds_.raw(), listed.raw(), count.raw(), longest});
      return download(context_, listed.raw(), download_one(context_, count.raw()));
    });
  }

 private:
  template <class Pass, class Result>
  Result over_nodes(const Pass& pass, const DeviceVector<Result>& by_block) {
    return with_gpu(context_, [&] {
      pass_over_nodes<<<static_cast<unsigned>(by_block.size()), kPassBlockSize, 0,
                        context_.stream()>>>(pass, static_cast<NodeId>(bounds_.size()),
                                             by_block.raw());
      check_launch();
      Result all;
      for (const Result& own : download(context_, by_block.raw(), by_block.size())) all.add(own);
      return all;
    });
  }

  Context context_;
  const EdgeCount* offsets_;
  DeviceVector<NodeBounds> bounds_;
  DeviceVector<Pick> picks_;
  DeviceVector<Findings> findings_;
};

}  // namespace

std::unique_ptr<Bounds> make_device_bounds(const DeviceCsr& graph) {
  // The candidates must fit later on, and all nodes may be.
  graph.context.require_free((sizeof(NodeBounds) + sizeof(Candidate)) * graph.node_count());
  return std::make_unique<DeviceBounds>(graph);
}

}  // namespace bfs::cuda
