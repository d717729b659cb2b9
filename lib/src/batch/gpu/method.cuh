#pragma once

#include <memory>

#include "batch/gpu/gpu_batch.hpp"
#include "gpu/device_vector.cuh"
#include "gpu/rows_view.cuh"

namespace bfs::cuda {

/// Searches, with their input and results in device memory.
struct SearchesView {
  const NodeId* sources;
  const Depth* starts;  // as in Searches::starts()
  unsigned count;
  NodeId nodes;
  Depth max_depth;
  Centrality* totals;
  unsigned long long* histogram;
  Depth* matrix;  // null, or filled with kUnreached

  /// Null, or room for each search's nodes from its place in `list_starts`. Side by side only.
  Distance* lists;
  const EdgeCount* list_starts;

  __device__ void count_level(Centrality& own, Depth depth, NodeId size) const {
    add_level(own, depth, size);
    atomicAdd(histogram + depth, static_cast<unsigned long long>(size));
  }

  [[nodiscard]] __device__ Depth& entry(unsigned search, NodeId v) const {
    return matrix[std::size_t{search} * nodes + v];
  }
};

/// One way to run many searches, with its memory. It works on the graph's stream.
class Method {
 public:
  Method() = default;
  Method(const Method&) = delete;
  Method& operator=(const Method&) = delete;
  virtual ~Method() = default;

  /// `host` holds the same sources, and the pulse. A shared pass takes no more than it was made
  /// for.
  virtual void run(const SearchesView& searches, const Searches& host) = 0;
};

using MethodPtr = std::unique_ptr<Method>;

MethodPtr make_shared_pass(const DeviceCsr& graph, const Setup& setup, const BatchTuning& tuning);
MethodPtr make_side_by_side(const DeviceCsr& graph, const Setup& setup, const BatchTuning& tuning);
MethodPtr make_one_by_one(std::shared_ptr<SearchEngine> searcher);

std::unique_ptr<Bounds> make_device_bounds(const DeviceCsr& graph);

/// It keeps a reference to the graph. `make_room` frees what the engine's other methods hold.
std::unique_ptr<Scorer> make_scorer(const DeviceCsr& graph, const BetweennessOptions& options,
                                    std::function<void()> make_room);

Components weak_components(const DeviceCsr& graph);

/// Calls make(n) with `wanted`. While memory is short it tries again, first after make_room(), and
/// then with half as many each time. Returns the n that worked. Only trying can tell what a
/// caller's allocator has left.
template <class Make, class MakeRoom>
std::size_t most_that_fit(std::size_t wanted, const Make& make, const MakeRoom& make_room) {
  for (bool has_made_room = false;; has_made_room = true) {
    try {
      make(wanted);
      return wanted;
    } catch (const GpuOutOfMemory&) {
      if (has_made_room && wanted == 1) throw;
      if (has_made_room) wanted /= 2;
      make_room();
    }
  }
}

}  // namespace bfs::cuda
