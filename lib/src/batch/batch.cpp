// Checks BatchSearcher's input, and hands each call on.

#include "bfs/batch.hpp"

#include "base/threads.hpp"
#include "batch/queries.hpp"
#include "batch/whole_searches.hpp"
#include "graph/validate.hpp"

namespace bfs {

struct BatchSearcher::State {
  template <class AnyGraph>
  State(const AnyGraph& graph, const BatchOptions& options) : engines(graph, options) {}

  /// Checks the input. The call's threads are set for as long as the result lives.
  [[nodiscard]] ThreadScope begin(std::span<const NodeId> sources,
                                  std::span<const Pair> pairs = {}) const {
    const NodeId nodes = engines.size().nodes;
    for (const NodeId source : sources) require_node("source", source, nodes);
    for (const Pair pair : pairs) {
      require_node("source", pair.source, nodes);
      require_node("target", pair.target, nodes);
    }
    return ThreadScope(engines.options().threads);
  }

  void search_whole(const Searches& searches, bool on_device) {
    const auto scope = begin(searches.sources);
    if (searches.sources.empty()) return;
    WholeSearches(engines, searches.sources,
                  {.device = on_device ? Device::gpu : engines.options().device,
                   .fills_matrix = searches.matrix != nullptr,
                   .results_on_device = on_device})
        .run_all(searches, 0, searches.sources.size());
  }

  void search(std::span<const Pair> pairs, const PairResults& results) {
    const auto scope = begin({}, pairs);
    if (!pairs.empty()) search_pairs(engines, pairs, results);
  }

  Engines engines;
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

Centralities BatchSearcher::centrality(std::span<const NodeId> sources) {
  std::vector<Centrality> totals(sources.size());
  Histogram histogram;
  if (!sources.empty()) histogram.add(0, sources.size());
  state_->search_whole({.sources = sources, .totals = totals.data(), .histogram = &histogram},
                       false);
  return {std::move(totals), std::move(histogram.counts)};
}

void BatchSearcher::distances(std::span<const NodeId> sources, const Receiver<Distance>& receive,
                              Depth max_depth) {
  const auto scope = state_->begin(sources);
  if (!sources.empty()) stream_distances(state_->engines, sources, max_depth, receive);
}

void BatchSearcher::distance_matrix(std::span<const NodeId> sources, std::span<Depth> matrix,
                                    Depth max_depth) {
  require_room(matrix.size(), sources.size() * state_->engines.size().nodes, "the matrix");
  state_->search_whole({.sources = sources, .max_depth = max_depth, .matrix = matrix.data()},
                       false);
}

std::vector<Depth> BatchSearcher::pair_distances(std::span<const Pair> pairs) {
  std::vector<Depth> distances(pairs.size());
  state_->search(pairs, {distances.data()});
  return distances;
}

void BatchSearcher::paths(std::span<const Pair> pairs, const Receiver<NodeId>& receive) {
  std::vector<Depth> distances(pairs.size());
  state_->search(pairs, {.distances = distances.data(), .receive_path = receive});
}

Diameter BatchSearcher::diameter() {
  const auto scope = state_->begin({});
  return find_diameter(state_->engines);
}

void BatchSearcher::centrality_on_device(std::span<const NodeId> sources,
                                         gpu::Span<Centrality> results, gpu::Stream stream) {
  require_room(results.size(), sources.size(), "results");
  state_->engines.wait_for(stream);
  state_->search_whole({.sources = sources, .totals = results.data()}, true);
}

void BatchSearcher::distance_matrix_on_device(std::span<const NodeId> sources,
                                              gpu::Span<Depth> matrix, Depth max_depth,
                                              gpu::Stream stream) {
  require_room(matrix.size(), sources.size() * state_->engines.size().nodes, "the matrix");
  state_->engines.wait_for(stream);
  state_->search_whole({.sources = sources, .max_depth = max_depth, .matrix = matrix.data()}, true);
}

void BatchSearcher::pair_distances_on_device(std::span<const Pair> pairs,
                                             gpu::Span<Depth> distances, gpu::Stream stream) {
  require_room(distances.size(), pairs.size(), "distances");
  state_->engines.wait_for(stream);
  state_->search(pairs, {.distances = distances.data(), .are_on_device = true});
}

const BatchInfo& BatchSearcher::info() const { return state_->engines.info(); }

}  // namespace bfs
