// Lists the nodes that each source reaches, with their depths. A small search makes its list
// directly. Large ones fill rows of a matrix, from which the lists are then read.

#include <algorithm>

#include "base/arithmetic.hpp"
#include "batch/queries.hpp"
#include "batch/whole_searches.hpp"

namespace bfs {
namespace {

using ListReceiver = BatchSearcher::Receiver<Distance>;

/// Consecutive sources whose searches are of one kind.
struct Stretch {
  std::size_t first;
  std::size_t count;
  bool is_large;
  double mean_work;  // nodes and arcs
};

std::vector<Stretch> cut_into_stretches(Resident& resident, std::span<const NodeId> sources,
                                        Depth max_depth) {
  // One thread reads a row of the matrix in the time that each of the others reads so many arcs.
  constexpr unsigned kMostThreads = 12;
  const EdgeCount large =
      EdgeCount{resident.size().nodes} * std::min(thread_count(), kMostThreads) / 3 + 1;
  const std::size_t most_pieces =
      resident.host_graph() != nullptr ? 16 : 1;  // a GPU's probe is slow
  const std::size_t piece = std::max(kGpuPassWidth, ceil_div(sources.size(), most_pieces));
  const BatchMethod method = resident.options().method;
  if (method == BatchMethod::shared_passes || method == BatchMethod::one_by_one)
    return {{0, sources.size(), true, 0}};
  std::vector<Stretch> stretches;
  for (std::size_t first = 0; first < sources.size(); first += piece) {
    const std::size_t count = std::min(piece, sources.size() - first);
    const double work =
        sample_work(resident.nearest(), sources.subspan(first, count), max_depth, large);
    const bool is_large = method == BatchMethod::automatic && work >= static_cast<double>(large);
    if (stretches.empty() || stretches.back().is_large != is_large)
      stretches.push_back({first, 0, is_large, 0});
    stretches.back().count += count;
    stretches.back().mean_work = std::max(stretches.back().mean_work, work);
  }
  return stretches;
}

void stream_small(Runner& runner, std::span<const NodeId> sources, Depth max_depth,
                  double mean_work, const ListReceiver& receive) {
  constexpr double kNsPerItem = 25;
  constexpr std::size_t kEntriesBetweenReports = 1 << 21;
  // Sorting and handing over the lists takes the host as long as searching would, so `auto` has
  // nothing to gain from the GPU.
  const Device device = runner.allows(Device::cpu) ? Device::cpu : Device::gpu;
  Pace pace;
  std::size_t unreported = 0;
  const auto guess = [&](const Way& /*way*/, std::size_t count) {
    return kNsPerItem * mean_work * static_cast<double>(count);
  };
  const auto run = [&](const Way& way, std::size_t first, std::size_t count, Pulse& /*pulse*/) {
    const auto scope = ThreadScope::for_job(static_cast<std::uint64_t>(guess(way, sources.size())));
    runner.resident().engine(device).neighborhoods(
        sources.subspan(first, count), max_depth,
        [&](std::size_t i, std::span<const Distance> found) {
          receive(first + i, found);
          unreported += found.size();
          if (unreported < kEntriesBetweenReports) return;
          unreported = 0;
          runner.report();
        });
  };
  runner.run({.queries = sources.size(),
              .ways = {{device, BatchMethod::side_by_side, thread_count(), &pace}},
              .guess = guess,
              .run = run});
}

void stream_large(Runner& runner, std::span<const NodeId> sources, Depth max_depth,
                  const ListReceiver& receive) {
  Buffer<Distance> found(std::size_t{runner.resident().size().nodes} + 1);
  stream_rows(runner, sources, max_depth, [&](std::size_t position, std::span<const Depth> row) {
    std::size_t size = 0;
    for (NodeId v = 0; v < row.size(); ++v) {
      found[size] = {v, row[v]};
      size += row[v] == kUnreached ? 0 : 1;
    }
    receive(position, {found.data(), size});
  });
}

}  // namespace

void stream_distances(Runner& runner, std::span<const NodeId> sources, Depth max_depth,
                      const ListReceiver& receive) {
  for (const Stretch& stretch : cut_into_stretches(runner.resident(), sources, max_depth)) {
    const std::span<const NodeId> own = sources.subspan(stretch.first, stretch.count);
    const ListReceiver in_place = [&](std::size_t i, std::span<const Distance> found) {
      receive(stretch.first + i, found);
    };
    if (stretch.is_large) {
      stream_large(runner, own, max_depth, in_place);
    } else {
      stream_small(runner, own, max_depth, stretch.mean_work, in_place);
    }
  }
}

}  // namespace bfs
