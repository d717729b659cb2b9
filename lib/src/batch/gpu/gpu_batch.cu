// Fits a method to the card's memory, and moves its input and results.

#include <algorithm>
#include <array>
#include <optional>
#include <type_traits>

#include "batch/costs.hpp"
#include "batch/gpu/two_ended.cuh"
#include "batch/scorer.hpp"
#include "batch/sort_lists.hpp"
#include "graph/graph_facts.hpp"
#include "search/gpu/gpu_engine.hpp"

namespace bfs::cuda {
namespace {

/// Results of known but uneven sizes, which are made and downloaded as many at a time as fit.
template <class T>
class Lists {
 public:
  /// The longest list must fit `entries`.
  Lists(const Context& context, std::size_t count, std::size_t entries)
      : context_(context), starts_(context, count), entries_(context, entries) {}

  /// fill(first, count, entries, starts) queues some lists; receive(i, list) gets each.
  template <class Fill, class Receive>
  void stream(std::span<const std::size_t> sizes, const Fill& fill, const Receive& receive) {
    for (std::size_t first = 0, count = 0; first < sizes.size(); first += count) {
      std::vector<EdgeCount> starts{0};
      for (count = 0;
           first + count < sizes.size() && starts.back() + sizes[first + count] <= entries_.size();
           ++count) {
        starts.push_back(starts.back() + sizes[first + count]);
      }
      copy_on_stream(starts_.raw(), starts.data(), count, context_.stream());
      fill(first, count, entries_.raw(), starts_.raw());
      std::vector<T> host = download(context_, entries_.raw(), starts.back());
      if constexpr (std::is_same_v<T, Distance>) sort_lists(host, starts);
      for (std::size_t i = 0; i < count; ++i) {
        receive(first + i, std::span(host.data() + starts[i], sizes[first + i]));
      }
    }
  }

 private:
  Context context_;
  DeviceVector<EdgeCount> starts_;
  DeviceVector<T> entries_;
};

class GpuBatch final : public BatchEngine {
 public:
  GpuBatch(DeviceCsr graph, const BatchTuning& tuning)
      : graph_(std::move(graph)), tuning_(tuning) {}

  Fit prepare(const Setup& setup) override {
    try {
      const std::size_t at_once = make_ready(setup);
      return {at_once, at_once < setup.at_once};
    } catch (const GpuOutOfMemory&) {
      return {0, true};
    }
  }

  void search(const Searches& searches) override {
    with_gpu(context(), [&] { run(searches); });
  }

  void neighborhoods(std::span<const NodeId> sources, Depth max_depth,
                     const BatchSearcher::Receiver<Distance>& receive) override {
    with_gpu(context(), [&] {
      Lists<Distance> lists = room_for_lists<Distance>(sources.size());
      make_ready(
          {BatchMethod::side_by_side, small_searches_at_once(sources.size(), sizeof(NodeId))});
      // The searches run twice: to learn the lists' sizes, and to fill them.
      std::vector<Centrality> totals(sources.size());
      Searches limited{sources};
      limited.max_depth = max_depth;
      limited.totals = totals.data();
      run(limited);
      limited.totals = nullptr;
      std::vector<std::size_t> sizes(sources.size());
      std::ranges::transform(totals, sizes.begin(), &Centrality::reached);
      lists.stream(
          sizes,
          [&](std::size_t first, std::size_t count, Distance* entries, const EdgeCount* starts) {
            run(limited.part(first, count, graph_.node_count()), entries, starts);
          },
          receive);
    });
  }

  EdgeCount work(NodeId source, Depth max_depth, EdgeCount /*enough*/) override {
    constexpr EdgeCount kWorkOfNode = 16;
    EdgeCount items = 0;
    neighborhoods({&source, 1}, max_depth,
                  [&](std::size_t /*position*/, std::span<const Distance> found) {
                    items = kWorkOfNode * found.size();
                  });
    return items;
  }

  EdgeCount meet(std::span<const Pair> pairs, Depth* distances,
                 const BatchSearcher::Receiver<NodeId>& receive, EdgeCount most_arcs) override {
    return with_gpu(context(), [&] {
      const std::size_t wanted = small_searches_at_once(pairs.size(), 4 * sizeof(NodeId));
      if (wanted > 2 * pairs_at_once_) two_ended_.reset();
      std::optional<Lists<NodeId>> paths;
      if (receive) paths = room_for_lists<NodeId>(pairs.size());
      DeviceVector<Pair> device_pairs;
      DeviceVector<Depth> found;
      most_that_fit(1, [&](std::size_t /*one*/) {
        device_pairs = upload(context(), pairs);
        found = {context(), pairs.size()};
      });
      if (!two_ended_) {
        most_that_fit(wanted, [&](std::size_t blocks) {
          two_ended_ = std::make_unique<TwoEnded>(graph_, blocks);
        });
        pairs_at_once_ = wanted;
      }
      const auto run_pairs = [&](std::size_t first, std::size_t count, NodeId* entries,
                                 const EdgeCount* starts) {
        return two_ended_->run({device_pairs.raw() + first, static_cast<unsigned>(count),
                                found.raw() + first, entries, starts, most_arcs});
      };
      const EdgeCount arcs = run_pairs(0, pairs.size(), nullptr, nullptr);
      download(context(), found.raw(), std::span(distances, pairs.size()));
      if (!receive) return arcs;

      std::vector<std::size_t> sizes(pairs.size());
      for (std::size_t i = 0; i < sizes.size(); ++i) {
        sizes[i] = distances[i] == kUnreached ? 0 : std::size_t{distances[i]} + 1;
      }
      paths->stream(sizes, run_pairs, receive);
      return arcs;
    });
  }

  std::shared_ptr<SearchEngine> single(bool reversed) override {
    const std::size_t slot = reversed ? 1 : 0;
    if (singles_.at(slot)) return singles_.at(slot);
    DeviceCsr graph = graph_;
    if (reversed) std::swap(graph.out, graph.in);
    most_that_fit(1, [&](std::size_t /*one*/) { singles_.at(slot) = make_engine(graph); });
    return singles_.at(slot);
  }

  std::span<const EdgeCount> out_offsets() override {
    if (host_offsets_.empty()) {
      host_offsets_ = with_gpu(context(), [&] {
        return download(context(), graph_.out.offsets.data(), graph_.out.offsets.size());
      });
    }
    return host_offsets_;
  }

  std::unique_ptr<Bounds> make_bounds() override {
    try {
      return with_gpu(context(), [&] { return make_device_bounds(graph_); });
    } catch (const GpuOutOfMemory&) {
      return make_host_bounds(out_offsets());
    }
  }

  std::unique_ptr<Scorer> make_scorer(const BetweennessOptions& options) override {
    std::unique_ptr<Scorer> scorer;
    most_that_fit(1, [&](std::size_t /*one*/) {
      scorer = cuda::make_scorer(graph_, options, [this] { release(); });
    });
    return scorer;
  }

  Components components() override {
    Components found;
    most_that_fit(1, [&](std::size_t /*one*/) {
      found = with_gpu(context(), [&] { return weak_components(graph_); });
    });
    return found;
  }

 private:
  /// A method, and the arrays that its input and results pass through.
  struct Ready {
    Ready(const DeviceCsr& graph, const Setup& own, std::size_t most_searches)
        : setup(own),
          sources(graph.context, most_searches),
          starts(graph.context, most_searches),
          totals(graph.context, most_searches),
          histogram(graph.context, graph.node_count()),
          matrix(graph.context, setup.has_host_matrix ? setup.at_once * graph.node_count() : 0) {}

    /// Blocks that were sized for narrow levels would crawl through wide ones.
    [[nodiscard]] bool serves(const Setup& other) const {
      return other.at_once <= setup.at_once && other.has_host_matrix == setup.has_host_matrix &&
             (other.method != BatchMethod::side_by_side ||
              other.level_size / 2 <= setup.level_size);
    }

    Setup setup;
    DeviceVector<NodeId> sources;
    DeviceVector<Depth> starts;
    DeviceVector<Centrality> totals;
    DeviceVector<unsigned long long> histogram;
    DeviceVector<Depth> matrix;
    MethodPtr method;
  };

  [[nodiscard]] const Context& context() const { return graph_.context; }

  template <class Make>
  std::size_t most_that_fit(std::size_t wanted, const Make& make) {
    return cuda::most_that_fit(wanted, make, [this] { release(); });
  }

  /// Each block has arrays as long as the graph, of which a small search touches little. They
  /// should not take long to allocate, nor leave too little for the results.
  [[nodiscard]] std::size_t small_searches_at_once(std::size_t searches,
                                                   std::size_t node_bytes) const {
    const std::size_t bytes = context().card().memory_bytes / 8;
    return std::clamp<std::size_t>(bytes / node_bytes / (graph_.node_count() + std::size_t{1}), 1,
                                   std::min(searches, kGpuPassWidth));
  }

  /// It is taken before a method takes all that is left, or else in that method's place.
  template <class T>
  Lists<T> room_for_lists(std::size_t count) {
    try {
      return {context(), count, std::max<std::size_t>(graph_.node_count(), tuning_.list_entries)};
    } catch (const GpuOutOfMemory&) {
      release();
      return {context(), count, graph_.node_count()};
    }
  }

  void release() {
    ready_ = nullptr;
    methods_ = {};
    singles_ = {};
    two_ended_.reset();
  }

  /// Returns how many searches it has memory for.
  std::size_t make_ready(Setup setup) {
    std::unique_ptr<Ready>& slot = methods_.at(static_cast<std::size_t>(setup.method));
    if (!slot || !slot->serves(setup)) {
      slot.reset();
      with_gpu(context(), [&] {
        most_that_fit(setup.at_once, [&](std::size_t at_once) {
          setup.at_once = at_once;
          slot = make_method(setup);
        });
      });
    }
    ready_ = slot.get();
    return ready_->setup.at_once;
  }

  std::unique_ptr<Ready> make_method(const Setup& setup) {
    // Blocks that take several searches in turn wait less for the last one.
    constexpr std::size_t kTurns = kMostSearches / kGpuPassWidth;
    const bool takes_turns = setup.method != BatchMethod::shared_passes && !setup.has_host_matrix;
    auto ready = std::make_unique<Ready>(graph_, setup, setup.at_once * (takes_turns ? kTurns : 1));
    if (setup.method == BatchMethod::shared_passes)
      ready->method = make_shared_pass(graph_, setup, tuning_);
    if (setup.method == BatchMethod::side_by_side)
      ready->method = make_side_by_side(graph_, setup, tuning_);
    if (setup.method == BatchMethod::one_by_one) ready->method = make_one_by_one(single(false));
    return ready;
  }

  void run(const Searches& searches, Distance* lists = nullptr,
           const EdgeCount* list_starts = nullptr) {
    const std::size_t step = ready_->sources.size();
    for (std::size_t first = 0; first < searches.sources.size(); first += step) {
      run_part(searches.part(first, step, graph_.node_count()), lists,
               lists == nullptr ? nullptr : list_starts + first);
    }
  }

  void run_part(const Searches& searches, Distance* lists, const EdgeCount* list_starts) {
    const Ready& ready = *ready_;
    cudaStream_t stream = context().stream();
    const std::size_t count = searches.sources.size();
    const std::size_t entries = searches.matrix == nullptr ? 0 : count * graph_.node_count();
    Depth* const matrix = ready.setup.has_host_matrix ? ready.matrix.raw() : searches.matrix;
    const std::vector<Depth> starts = searches.starts();
    copy_on_stream(ready.sources.raw(), searches.sources.data(), count, stream);
    copy_on_stream(ready.starts.raw(), starts.data(), count, stream);
    if (searches.histogram != nullptr) fill(ready.histogram, 0, stream);
    thrust::fill_n(queued_on(stream), matrix, entries, kUnreached);

    ready.method->run(
        {ready.sources.raw(), ready.starts.raw(), static_cast<unsigned>(count), graph_.node_count(),
         searches.max_depth, ready.totals.raw(), ready.histogram.raw(), matrix, lists, list_starts},
        searches);

    if (ready.setup.has_host_matrix)
      download(context(), matrix, std::span(searches.matrix, entries));
    if (searches.totals != nullptr)
      copy_on_stream(searches.totals, ready.totals.raw(), count, stream);
    context().wait();
    if (searches.histogram != nullptr) take_histogram(searches);
  }

  /// The totals are on the host.
  void take_histogram(const Searches& searches) {
    const std::span totals(searches.totals, searches.sources.size());
    const std::size_t levels =
        std::ranges::max(totals, {}, &Centrality::eccentricity).eccentricity + 1;
    const auto counts = download(context(), ready_->histogram.raw(), levels);
    for (Depth depth = 1; depth < levels; ++depth) searches.histogram->add(depth, counts[depth]);
  }

  DeviceCsr graph_;
  BatchTuning tuning_;
  std::array<std::unique_ptr<Ready>, 4> methods_;         // by BatchMethod
  const Ready* ready_ = nullptr;                          // the one that was last prepared
  std::array<std::shared_ptr<SearchEngine>, 2> singles_;  // forward and reversed
  std::vector<EdgeCount> host_offsets_;
  std::unique_ptr<TwoEnded> two_ended_;
  std::size_t pairs_at_once_ = 0;
};

}  // namespace

std::unique_ptr<BatchEngine> make_batch_engine(const DeviceCsr& graph, const BatchTuning& tuning) {
  return std::make_unique<GpuBatch>(graph, tuning);
}

}  // namespace bfs::cuda
