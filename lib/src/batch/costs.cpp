#include "batch/costs.hpp"

#include <algorithm>
#include <cmath>

#include "base/threads.hpp"

namespace bfs {
namespace {

/// What a call to the card takes however little it does, and each level of a search in it.
constexpr double kGpuCall = 50'000;
constexpr double kGpuLevel = 2000;

struct Amounts {
  explicit Amounts(const Workload& work)
      : searches(static_cast<double>(work.searches)),
        nodes(work.graph.nodes),
        written(work.fills_matrix ? work.reach.nodes : 0) {}

  [[nodiscard]] double rounds(std::size_t at_once) const {
    return std::ceil(searches / static_cast<double>(at_once));
  }

  double searches;
  double nodes;
  double written;  // entries of a matrix row
};

/// A search goes bottom-up, and skips most arcs, only if a few levels hold most nodes.
double read_share(const Workload& work) {
  return std::min(1.0, std::pow(work.reach.levels / kLevelsOfTopDown, 1.2));
}

}  // namespace

double gpu_ns(const Workload& work, BatchMethod method, std::size_t at_once) {
  const Amounts each(work);
  if (method == BatchMethod::shared_passes) {
    constexpr double kLevel = 15'000;
    constexpr double kNode = 0.25;
    constexpr double kArc = 0.022;
    constexpr double kScatteredWrite = 0.05;
    const double arrival = work.reach.nodes * kNode + work.reach.arcs * kArc;
    return each.rounds(at_once) * (work.reach.levels * kLevel + work.overlap.arrivals * arrival) +
           each.searches * each.written * kScatteredWrite;
  }
  if (method == BatchMethod::side_by_side) {
    constexpr double kLevel = 1500;
    constexpr double kArcInBlock = 0.35;  // on one multiprocessor
    constexpr double kMultiprocessors = 100;
    constexpr double kNodesInSharedMemory = 1 << 20;
    const double block =
        work.reach.arcs * kArcInBlock * (each.nodes > kNodesInSharedMemory ? 6 : 1);
    const double lanes = std::min({each.searches, static_cast<double>(at_once), kMultiprocessors});
    return each.rounds(at_once) * work.reach.levels * kLevel + each.searches * block / lanes;
  }
  constexpr double kNode = 0.04;
  return each.searches * (kGpuCall + work.reach.levels * kGpuLevel + each.nodes * kNode);
}

double host_rows_ns(const Workload& work, BatchMethod method, std::size_t at_once) {
  constexpr double kRow = 3;
  constexpr double kArc = 0.1;
  constexpr double kLeastReadShare = 0.04;
  const Amounts each(work);
  const double all_rows = work.reach.nodes * kRow + work.reach.arcs * kArc;
  if (method == BatchMethod::shared_passes)
    return each.rounds(at_once) * work.overlap.arrivals * all_rows;
  if (method == BatchMethod::one_by_one)
    return each.searches * all_rows * std::max(kLeastReadShare, read_share(work));
  constexpr double kPackedArcs = 4;  // such rows are copied to the card
  return work.reach.arcs > kPackedArcs * work.reach.nodes ? each.searches * all_rows : 0;
}

double cpu_ns(const Workload& work, BatchMethod method, std::size_t at_once, unsigned threads) {
  constexpr double kCachedNodes = 1 << 17;
  const Amounts each(work);
  const double misses = each.nodes > kCachedNodes ? 2 : 1;
  if (method == BatchMethod::shared_passes) {
    constexpr double kClearNode = 10;
    constexpr double kSkipNode = 0.05;
    constexpr double kNode = 35;
    constexpr double kArc = 2;
    constexpr double kScatteredWrite = 2;
    const double arrival = (work.reach.nodes * kNode + work.reach.arcs * kArc) * misses;
    const double pass =
        each.nodes * (kClearNode + work.reach.levels * kSkipNode) + work.overlap.arrivals * arrival;
    const double passes = each.rounds(std::min(at_once, kCpuPassWidth));
    const bool is_shared = work.reach.nodes / work.reach.levels >= kSharedLevelSize;
    return (is_shared ? passes / threads : std::ceil(passes / threads)) *
           (pass + each.searches / passes * each.written * kScatteredWrite);
  }
  constexpr double kNode = 8;
  constexpr double kArc = 1.5;
  if (method == BatchMethod::side_by_side) {
    return each.rounds(std::min<std::size_t>(at_once, threads)) *
           (work.reach.nodes * kNode + work.reach.arcs * kArc) * std::sqrt(misses);
  }
  constexpr double kNodesForThread = 500;  // in a level
  constexpr double kCountNode = 2;
  const double used =
      std::clamp<double>(work.reach.nodes / work.reach.levels / kNodesForThread, 1, threads);
  const double search =
      (2 * work.reach.nodes * kNode + 2 * work.reach.arcs * kArc * read_share(work)) * misses;
  return each.searches * (search + each.nodes * kCountNode) / used;
}

double betweenness_ns(const Workload& work, Device device, BatchMethod method,
                      std::size_t at_once) {
  constexpr double kLanes = 32;
  const Amounts each(work);
  const double rounds = each.rounds(at_once);
  const bool is_shared = method == BatchMethod::shared_passes;
  if (device == Device::cpu) {
    constexpr double kNode = 15;
    constexpr double kArc = 2.5;
    constexpr double kArrival = 2;  // of a pass at a node, in searches of it
    constexpr double kLane = 8;
    const double search = work.reach.nodes * kNode + work.reach.arcs * kArc;
    const double pass =
        work.overlap.arrivals * kArrival * search + kLanes * work.reach.nodes * kLane;
    return rounds * (is_shared ? pass : search);
  }
  if (method == BatchMethod::side_by_side) {
    constexpr double kLevel = 6000;
    constexpr double kNode = 10;  // on one multiprocessor
    constexpr double kArc = 4;
    constexpr double kMultiprocessors = 100;
    const double block = work.reach.nodes * kNode + work.reach.arcs * kArc;
    return rounds * work.reach.levels * kLevel +
           std::max(1.0, each.searches / kMultiprocessors) * block;
  }
  constexpr double kLevel = 50'000;
  constexpr double kSkipNode = 0.02;
  constexpr double kNode = 0.5;
  constexpr double kArc = 0.06;
  const double pass = work.overlap.arrivals * (work.reach.nodes * kNode + work.reach.arcs * kArc) +
                      work.reach.levels * each.nodes * kSkipNode;
  return rounds * work.reach.levels * kLevel +
         std::ceil(each.searches / (is_shared ? kLanes : 1)) * pass;
}

double single_search_ns(Device device, const GraphSize& graph, double levels) {
  constexpr double kDownloadNode = 0.5;
  const auto nodes = static_cast<double>(graph.nodes);
  const Workload work{graph, 1, {nodes, static_cast<double>(graph.arcs), levels}};
  return device == Device::gpu ? gpu_ns(work, BatchMethod::one_by_one, 1) + nodes * kDownloadNode
                               : cpu_ns(work, BatchMethod::one_by_one, 1, thread_count());
}

double meetings_ns(Device device, std::size_t pairs, double arcs_each, double levels) {
  const auto count = static_cast<double>(pairs);
  if (device == Device::cpu) {
    constexpr double kPair = 50;
    constexpr double kArc = 5;
    return (kPair + arcs_each * kArc) * std::max(1.0, count / thread_count());
  }
  constexpr double kPair = 200;
  constexpr double kArc = 0.06;
  constexpr double kArcInBlock = 2;  // a pair has one block, however few the pairs are
  return kGpuCall + levels * kGpuLevel + count * kPair +
         arcs_each * std::max(count * kArc, kArcInBlock);
}

double components_ns(const GraphSize& graph) {
  constexpr double kNode = 30;
  return kNode * graph.nodes / thread_count();
}

}  // namespace bfs
