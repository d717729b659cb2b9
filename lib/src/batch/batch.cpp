// Checks BatchSearcher's input, and hands each call on.

#include "bfs/batch.hpp"

#include <numeric>

#include "base/threads.hpp"
#include "batch/queries.hpp"
#include "batch/whole_searches.hpp"
#include "gpu/device_choice.hpp"
#include "graph/components.hpp"
#include "graph/validate.hpp"
#include "search/cpu/cpu_engine.hpp"

namespace bfs {

double Centralities::effective_diameter() const {
  constexpr double kShare = 0.9;
  if (histogram.size() < 2) return 0;
  const double wanted = kShare * std::accumulate(histogram.begin() + 1, histogram.end(), 0.0);
  double nearer = 0;
  for (std::size_t depth = 1; depth < histogram.size() && wanted > 0; ++depth) {
    const auto here = static_cast<double>(histogram[depth]);
    if (nearer + here >= wanted) return static_cast<double>(depth - 1) + (wanted - nearer) / here;
    nearer += here;
  }
  return 0;
}

struct BatchSearcher::State {
  template <class AnyGraph>
  State(const AnyGraph& graph, const BatchOptions& options) : resident(graph, options) {}

  /// Checks the input. The call's threads are set for as long as the result lives.
  [[nodiscard]] ThreadScope begin(std::span<const NodeId> sources,
                                  std::span<const Pair> pairs = {}) const {
    const NodeId nodes = resident.size().nodes;
    for (const NodeId source : sources) require_node("source", source, nodes);
    for (const Pair pair : pairs) {
      require_node("source", pair.source, nodes);
      require_node("target", pair.target, nodes);
    }
    return ThreadScope(resident.options().threads);
  }

  [[nodiscard]] Runner runner(std::size_t queries, bool on_device) {
    return {resident, on_device ? Device::gpu : resident.options().device, queries};
  }

  void search(const Searches& searches, bool on_device) {
    const auto scope = begin(searches.sources);
    Runner own = runner(searches.sources.size(), on_device);
    if (!searches.sources.empty()) search_whole(own, searches, on_device);
  }

  std::vector<Depth> search(std::span<const Pair> pairs, const Receiver<NodeId>& receive,
                            bool on_device) {
    const auto scope = begin({}, pairs);
    Runner own = runner(pairs.size(), on_device);
    return search_pairs(own, pairs, receive);
  }

  /// Starts the GPU, and waits for a stream of the caller's.
  void wait_for(gpu::Stream stream) { resident.device_graph().context.on(stream).wait(); }

  Resident resident;
};

BatchSearcher::BatchSearcher(const Graph& graph, const BatchOptions& options) {
  const ThreadScope scope(options.threads);
  state_ = std::make_unique<State>(graph, options);
}

BatchSearcher::BatchSearcher(const gpu::DeviceGraph& graph, const BatchOptions& options)
    : state_(std::make_unique<State>(DeviceCsr::of(graph), options)) {}

BatchSearcher::BatchSearcher(BatchSearcher&& other) noexcept = default;
BatchSearcher& BatchSearcher::operator=(BatchSearcher&& other) noexcept = default;
BatchSearcher::~BatchSearcher() = default;

Centralities BatchSearcher::centrality(std::span<const NodeId> sources, Depth max_depth) {
  std::vector<Centrality> totals(sources.size());
  Histogram histogram;
  if (!sources.empty()) histogram.add(0, sources.size());
  state_->search({.sources = sources,
                  .max_depth = max_depth,
                  .totals = totals.data(),
                  .histogram = &histogram},
                 false);
  return {std::move(totals), std::move(histogram.counts)};
}

void BatchSearcher::distances(std::span<const NodeId> sources, const Receiver<Distance>& receive,
                              Depth max_depth) {
  const auto scope = state_->begin(sources);
  Runner runner = state_->runner(sources.size(), false);
  if (!sources.empty()) stream_distances(runner, sources, max_depth, receive);
}

void BatchSearcher::distance_matrix(std::span<const NodeId> sources, std::span<Depth> matrix,
                                    Depth max_depth) {
  require_room(matrix.size(), sources.size() * state_->resident.size().nodes, "the matrix");
  state_->search({.sources = sources, .max_depth = max_depth, .matrix = matrix.data()}, false);
}

std::vector<Depth> BatchSearcher::pair_distances(std::span<const Pair> pairs) {
  return state_->search(pairs, {}, false);
}

void BatchSearcher::paths(std::span<const Pair> pairs, const Receiver<NodeId>& receive) {
  state_->search(pairs, receive, false);
}

Diameter BatchSearcher::diameter() {
  const auto scope = state_->begin({});
  return find_diameter(state_->resident);
}

Betweenness BatchSearcher::betweenness(std::span<const NodeId> sources,
                                       const BetweennessOptions& options) {
  const auto scope = state_->begin(sources);
  Runner runner = state_->runner(sources.size(), false);
  return find_betweenness(runner, sources, options);
}

Components BatchSearcher::components() {
  const auto scope = state_->begin({});
  return state_->resident.find_components();
}

Components BatchSearcher::strong_components() {
  const auto scope = state_->begin({});
  Resident& resident = state_->resident;
  if (!resident.size().directed) return resident.find_components();
  const bool wants_gpu = resident.options().device == Device::gpu;
  resident.note(Device::cpu, BatchMethod::automatic,
                wants_gpu ? "strong components have no GPU method" : "");
  return bfs::strong_components(resident.on_host());
}

Searcher BatchSearcher::searcher() {
  Resident& resident = state_->resident;
  const BatchOptions& options = resident.options();
  return Searcher(on_device(
      options.device,
      resident.warm_device() == Device::gpu || resident.size().arcs >= kLargeGraphArcs,
      [&] { return resident.engine(Device::gpu).single(false); },
      [&](const std::string& why) {
        std::shared_ptr<SearchEngine> engine =
            cpu::make_engine(*resident.host_graph(), {.threads = options.threads});
        engine->info.fallback_reason = why;
        return engine;
      }));
}

void BatchSearcher::centrality_on_device(std::span<const NodeId> sources,
                                         gpu::Span<Centrality> results, gpu::Stream stream) {
  require_room(results.size(), sources.size(), "results");
  state_->wait_for(stream);
  state_->search({.sources = sources, .totals = results.data()}, true);
}

void BatchSearcher::distance_matrix_on_device(std::span<const NodeId> sources,
                                              gpu::Span<Depth> matrix, Depth max_depth,
                                              gpu::Stream stream) {
  require_room(matrix.size(), sources.size() * state_->resident.size().nodes, "the matrix");
  state_->wait_for(stream);
  state_->search({.sources = sources, .max_depth = max_depth, .matrix = matrix.data()}, true);
}

void BatchSearcher::pair_distances_on_device(std::span<const Pair> pairs,
                                             gpu::Span<Depth> distances, gpu::Stream stream) {
  require_room(distances.size(), pairs.size(), "distances");
  state_->wait_for(stream);
  const std::vector<Depth> found = state_->search(pairs, {}, true);
  cuda::upload_bytes(state_->resident.device_graph().context, distances.data(), found.data(),
                     found.size() * sizeof(Depth));
}

const BatchInfo& BatchSearcher::info() const { return state_->resident.info(); }

}  // namespace bfs
