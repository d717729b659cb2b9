// Pairs meet from both ends, unless so many share a source that one search from it is cheaper.

#include <algorithm>
#include <numeric>

#include "base/arithmetic.hpp"
#include "base/threads.hpp"
#include "batch/queries.hpp"
#include "batch/whole_searches.hpp"
#include "gpu/device_choice.hpp"
#include "graph/graph_facts.hpp"

namespace bfs {
namespace {

/// The mean number of arcs that a few of the pairs read.
double sample_arcs(Engines& engines, std::span<const Pair> pairs) {
  constexpr std::size_t kPairsPerSample = 16;
  const std::size_t count = std::min<std::size_t>(pairs.size() / kPairsPerSample, 8);
  if (count == 0) return 0;
  std::vector<Pair> sample(count);
  for (std::size_t i = 0; i < count; ++i) sample[i] = pairs[i * pairs.size() / count];
  std::vector<Depth> distances(count);
  const auto scope = threads_for_graph(engines.size());
  return static_cast<double>(engines.nearest().meet(sample, distances.data(), {})) /
         static_cast<double>(count);
}

/// Within one chunk: a search from each distinct source.
void search_by_source(Engines& engines, SearchEngine& searcher, std::span<const Pair> pairs,
                      std::size_t first, std::size_t count, const PairResults& results) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), first);
  std::ranges::sort(order, {}, [&](std::size_t i) { return pairs[i].source; });
  std::vector<std::vector<NodeId>> paths(results.receive_path ? count : 0);
  for (std::size_t done = 0; done < count; ++done) {
    const Pair pair = pairs[order[done]];
    if (done == 0 || pair.source != pairs[order[done - 1]].source) {
      engines.report(first + done, pairs.size());
      searcher.search({.sources = {pair.source}});
    }
    results.distances[order[done]] = searcher.visits()[pair.target].depth;
    if (!paths.empty()) paths[order[done] - first] = path_to(searcher.visits(), pair.target);
  }
  for (std::size_t i = 0; i < paths.size(); ++i) results.receive_path(first + i, paths[i]);
}

bool has_few_sources(std::span<const Pair> pairs, double arcs_each, const GraphSize& graph) {
  const double affordable = static_cast<double>(pairs.size()) * arcs_each /
                            static_cast<double>(graph.arcs + graph.nodes) / thread_count();
  if (affordable < 1) return false;
  std::vector<NodeId> sources(pairs.size());
  std::ranges::transform(pairs, sources.begin(), &Pair::source);
  std::ranges::sort(sources);
  return static_cast<double>(std::ranges::unique(sources).begin() - sources.begin()) < affordable;
}

}  // namespace

void search_pairs(Engines& engines, std::span<const Pair> pairs, const PairResults& results) {
  constexpr std::size_t kMost = BatchEngine::kMostSearches;
  const BatchOptions& options = engines.options();
  const Device device = results.are_on_device ? Device::gpu : options.device;
  const double arcs_each = sample_arcs(engines, pairs);
  const bool by_source =
      !results.are_on_device && options.method != BatchMethod::side_by_side &&
      (options.method == BatchMethod::one_by_one ||
       has_few_sources(pairs.first(std::min(kMost, pairs.size())), arcs_each, engines.size()));
  engines.note_method(by_source ? BatchMethod::one_by_one : BatchMethod::side_by_side);

  if (by_source) {
    const auto searcher =
        engines.use(device == Device::gpu ? Device::gpu : Device::cpu).make_searcher(false);
    for (std::size_t first = 0; first < pairs.size(); first += kMost) {
      search_by_source(engines, *searcher, pairs, first, std::min(kMost, pairs.size() - first),
                       results);
    }
    engines.report(pairs.size(), pairs.size());
    return;
  }

  const auto count = static_cast<double>(pairs.size());
  const double on_cpu = cpu_local_ns(count * arcs_each, thread_count());
  const double on_gpu = gpu_local_ns(count, count * arcs_each);
  std::size_t first = 0;
  const auto meet = [&](BatchEngine& engine, std::size_t chunk) {
    for (; first < pairs.size(); first += chunk) {
      engines.report(first, pairs.size());
      BatchSearcher::Receiver<NodeId> receive;
      if (results.receive_path) {
        receive = [&](std::size_t i, auto path) { results.receive_path(first + i, path); };
      }
      engine.meet(pairs.subspan(first, std::min(chunk, pairs.size() - first)),
                  results.distances + first, receive);
    }
  };
  on_device(
      device, on_gpu + engines.gpu_start_ns() < on_cpu,
      [&] { meet(engines.use(Device::gpu), chunk_size(on_gpu / count, kGpuPassWidth)); },
      [&](const std::string& why) {
        BatchEngine& engine = engines.use(Device::cpu, why);
        const auto scope =
            arcs_each == 0 ? threads_for_graph(engines.size())
                           : ThreadScope::for_job(static_cast<std::uint64_t>(count * arcs_each));
        meet(engine, chunk_size(on_cpu / count, thread_count()));
      });
  engines.report(pairs.size(), pairs.size());
}

}  // namespace bfs
