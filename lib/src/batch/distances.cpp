// Streams the nodes that each source reaches: as sparse lists where the searches are small, and
// from rows of a matrix where they are not.

#include <algorithm>

#include "base/buffer.hpp"
#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "batch/queries.hpp"
#include "batch/whole_searches.hpp"
#include "gpu/device_choice.hpp"

namespace bfs {
namespace {

using Receiver = BatchSearcher::Receiver<Distance>;

/// Searches that reach more than one node in so many are done as whole ones.
constexpr double kLocalShare = 16;

/// The mean size of a few of the neighborhoods.
double sample_reach(Engines& engines, std::span<const NodeId> sources, Depth max_depth) {
  constexpr std::size_t kSamples = 8;
  const double large = engines.size().nodes / kLocalShare * kSamples;
  double reached = 0;
  double samples = 0;
  for (std::size_t i = 0; i < sources.size() && reached <= large;
       i += ceil_div(sources.size(), kSamples), ++samples) {
    engines.nearest().neighborhoods(sources.subspan(i, 1), max_depth,
                                    [&](std::size_t /*position*/, std::span<const Distance> found) {
                                      reached += static_cast<double>(found.size());
                                    });
  }
  return reached / samples;
}

void stream_local(Engines& engines, std::span<const NodeId> sources, Depth max_depth, double reach,
                  const Receiver& receive) {
  // Sorting and handing over the lists takes the host as long as searching would, so `auto` has
  // nothing to gain from the GPU.
  BatchEngine& engine =
      engines.use(engines.options().device == Device::gpu ? Device::gpu : Device::cpu);
  engines.note_method(BatchMethod::side_by_side);
  constexpr double kNsPerNode = 100;
  const std::size_t chunk = chunk_size(reach * kNsPerNode, thread_count());
  const auto scope =
      ThreadScope::for_job(static_cast<std::uint64_t>(reach * kNsPerNode) * sources.size());
  for (std::size_t first = 0; first < sources.size(); first += chunk) {
    engines.report(first, sources.size());
    engine.neighborhoods(
        sources.subspan(first, std::min(chunk, sources.size() - first)), max_depth,
        [&](std::size_t i, std::span<const Distance> found) { receive(first + i, found); });
  }
}

void stream_whole(Engines& engines, std::span<const NodeId> sources, Depth max_depth,
                  const Receiver& receive) {
  constexpr std::uint64_t kMostMatrixBytes = 1 << 29;
  const NodeId nodes = engines.size().nodes;
  const std::uint64_t bytes = std::min(kMostMatrixBytes, process_limits().memory_bytes / 8);
  const std::size_t rows = std::clamp<std::size_t>(bytes / sizeof(Depth) / nodes, 1, kGpuPassWidth);
  WholeSearches searches(
      engines, sources,
      {.device = engines.options().device, .fills_matrix = true, .most_at_once = rows});
  const std::size_t chunk = std::min(searches.chunk(), sources.size());
  Buffer<Depth> matrix(chunk * nodes);
  Buffer<Distance> found(std::size_t{nodes} + 1);
  for (std::size_t first = 0; first < sources.size(); first += chunk) {
    const std::size_t count = std::min(chunk, sources.size() - first);
    engines.report(first, sources.size());
    searches.run({.sources = sources.subspan(first, count),
                  .max_depth = max_depth,
                  .matrix = matrix.data()});
    for (std::size_t row = 0; row < count; ++row) {
      std::size_t size = 0;
      for (NodeId v = 0; v < nodes; ++v) {
        found[size] = {v, matrix[row * nodes + v]};
        size += found[size].depth == kUnreached ? 0 : 1;
      }
      receive(first + row, {found.data(), size});
    }
  }
}

}  // namespace

void stream_distances(Engines& engines, std::span<const NodeId> sources, Depth max_depth,
                      const Receiver& receive) {
  const BatchMethod method = engines.options().method;
  const bool may_be_local = method == BatchMethod::side_by_side || method == BatchMethod::automatic;
  const double reach = may_be_local ? sample_reach(engines, sources, max_depth) : 0;
  if (method == BatchMethod::side_by_side ||
      (may_be_local && reach * kLocalShare < engines.size().nodes)) {
    stream_local(engines, sources, max_depth, reach, receive);
  } else {
    stream_whole(engines, sources, max_depth, receive);
  }
  engines.report(sources.size(), sources.size());
}

}  // namespace bfs
