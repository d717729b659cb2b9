// Deals searches out to the CPU's threads.

#include "batch/cpu/cpu_batch.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "batch/cpu/queue_search.hpp"
#include "batch/cpu/shared_pass.hpp"
#include "batch/cpu/two_ended.hpp"
#include "batch/scorer.hpp"
#include "graph/components.hpp"
#include "graph/graph_facts.hpp"
#include "search/cpu/cpu_engine.hpp"

namespace bfs::cpu {
namespace {

/// Threads that each keep a `Worker`, which is made when its thread first gets a job.
template <class Worker>
class Crew {
 public:
  /// Calls work(worker, i) for each job, on up to `threads` threads. A lone worker's own loops may
  /// be parallel.
  template <class Make, class Work>
  void share_out(std::size_t jobs, unsigned threads, const Make& make, const Work& work) {
    constexpr std::size_t kPiecesPerThread = 32;
    const std::size_t piece = std::max<std::size_t>(1, jobs / kPiecesPerThread / threads);
    const bool is_alone = jobs == 1 || threads == 1;
    workers_.resize(std::max<std::size_t>(workers_.size(), threads));
    std::atomic<std::size_t> next = 0;
    in_parallel(is_alone ? 1 : threads, [&](unsigned thread) {
      const ThreadScope scope(is_alone ? 0 : 1);
      // A worker that throws is left half-way, so it is kept only after a good end.
      std::unique_ptr<Worker> worker = std::move(workers_[thread]);
      for (std::size_t first = next.fetch_add(piece); first < jobs; first = next.fetch_add(piece)) {
        if (!worker) worker = make();
        for (std::size_t i = first; i < std::min(jobs, first + piece); ++i) work(*worker, i);
      }
      workers_[thread] = std::move(worker);
    });
  }

  void dismiss() { workers_.clear(); }

  template <class Visit>
  void for_each(const Visit& visit) {
    for (const auto& worker : workers_) {
      if (worker) visit(*worker);
    }
  }

 private:
  std::vector<std::unique_ptr<Worker>> workers_;
};

class CpuBatch final : public BatchEngine {
 public:
  CpuBatch(Graph graph, VectorWidth vectors) : graph_(std::move(graph)), vectors_(vectors) {}

  Fit prepare(const Setup& setup) override {
    if (setup.method != method_ &&
        affordable(2 * SharedPass::bytes(graph_.node_count())) < thread_count())
      release();
    method_ = setup.method;
    if (method_ == BatchMethod::one_by_one) {
      single(false);
      return {1, false};
    }
    if (method_ == BatchMethod::side_by_side) {
      const std::size_t wanted = std::min<std::size_t>(setup.at_once, thread_count());
      crew_size_ = affordable(QueueSearch::most_bytes(graph_.node_count()));
      return {std::min<std::size_t>(wanted, crew_size_), crew_size_ < wanted};
    }
    // A pass for each thread needs no barriers. A large one is better shared, like the cache.
    constexpr std::size_t kLargePassBytes = 64 << 20;
    const std::size_t bytes = SharedPass::bytes(graph_.node_count());
    const unsigned passes = affordable(bytes);
    if (passes == 0) return {0, true};
    const bool fills_threads = passes == thread_count() && setup.at_once >= kCpuPassWidth * passes;
    const bool is_shared =
        setup.level_size >= kSharedLevelSize && (bytes >= kLargePassBytes || !fills_threads);
    crew_size_ = is_shared ? 1 : passes;
    return {kCpuPassWidth * crew_size_, false};
  }

  void search(const Searches& searches) override {
    const auto scope = ThreadScope::for_job(
        searches.sources.size() * (graph_.node_count() + graph_.arc_count()) / kSharingGain);
    if (searches.matrix != nullptr) {
      for_each_piece(searches.sources.size() * graph_.node_count(), 1 << 18,
                     [&](std::size_t first, std::size_t last) {
                       std::fill(searches.matrix + first, searches.matrix + last, kUnreached);
                     });
    }
    if (method_ == BatchMethod::shared_passes) {
      run(passes_, searches, kCpuPassWidth,
          [&] { return std::make_unique<SharedPass>(graph_, vectors_); });
    } else if (method_ == BatchMethod::side_by_side) {
      run(queues_, searches, 1, [&] { return std::make_unique<QueueSearch>(graph_.out()); });
    } else {
      search_one_by_one(searches);
    }
  }

  void neighborhoods(std::span<const NodeId> sources, Depth max_depth,
                     const BatchSearcher::Receiver<Distance>& receive) override {
    // A chunk's lists are held until all are ready. Past this many entries the rest wait.
    constexpr std::size_t kMostHeld = 1 << 24;
    const unsigned threads = std::max(1U, affordable(QueueSearch::most_bytes(graph_.node_count())));
    std::vector<std::vector<Distance>> lists(sources.size());
    for (std::size_t first = 0; first < sources.size();) {
      std::atomic<std::size_t> held = 0;
      queues_.share_out(
          sources.size() - first, threads,
          [&] { return std::make_unique<QueueSearch>(graph_.out()); },
          [&](QueueSearch& search, std::size_t i) {
            std::vector<Distance>& list = lists[first + i];
            if (!list.empty() || (i > 0 && held.load(std::memory_order_relaxed) > kMostHeld))
              return;
            list = search.neighborhood(sources[first + i], max_depth);
            if (list.size() > kMostHeld / kMostSearches) held += list.size();
          });
      for (; first < sources.size() && !lists[first].empty(); ++first) {
        receive(first, std::exchange(lists[first], {}));
      }
    }
  }

  EdgeCount work(NodeId source, Depth max_depth, EdgeCount enough) override {
    EdgeCount items = 0;
    queues_.share_out(
        1, 1, [&] { return std::make_unique<QueueSearch>(graph_.out()); },
        [&](QueueSearch& search, std::size_t /*job*/) {
          items = search.work(source, max_depth, enough);
        });
    return items;
  }

  EdgeCount meet(std::span<const Pair> pairs, Depth* distances,
                 const BatchSearcher::Receiver<NodeId>& receive, EdgeCount most_arcs) override {
    std::vector<std::vector<NodeId>> paths(receive ? pairs.size() : 0);
    meetings_.share_out(
        pairs.size(), std::max(1U, affordable(TwoEnded::most_bytes(graph_.node_count()))),
        [&] { return std::make_unique<TwoEnded>(graph_); },
        [&](TwoEnded& search, std::size_t i) {
          distances[i] = search.meet(pairs[i], receive ? &paths[i] : nullptr, most_arcs);
        });
    for (std::size_t i = 0; i < paths.size(); ++i) receive(i, paths[i]);
    EdgeCount arcs = 0;
    meetings_.for_each([&](TwoEnded& search) { arcs += std::exchange(search.arcs_read, 0); });
    return arcs;
  }

  std::shared_ptr<SearchEngine> single(bool reversed) override {
    std::shared_ptr<SearchEngine>& searcher = singles_.at(reversed ? 1 : 0);
    if (!searcher) searcher = make_engine(reversed ? graph_.reversed() : graph_, {});
    return searcher;
  }

  std::span<const EdgeCount> out_offsets() override { return graph_.out().offsets; }
  std::unique_ptr<Bounds> make_bounds() override { return make_host_bounds(out_offsets()); }
  std::unique_ptr<Scorer> make_scorer(const BetweennessOptions& options) override {
    return cpu::make_scorer(graph_, options);
  }
  Components components() override { return weak_components(graph_); }

 private:
  static constexpr std::size_t kSharingGain = 8;

  /// How many threads can each have so many bytes. Half of what the graph leaves is the caller's.
  [[nodiscard]] unsigned affordable(std::size_t bytes) const {
    const std::uint64_t limit = process_limits().memory_bytes;
    const std::uint64_t spare = (limit - std::min<std::uint64_t>(limit, csr_bytes(graph_))) / 2;
    return static_cast<unsigned>(std::min<std::uint64_t>(thread_count(), spare / (bytes + 1)));
  }

  void release() {
    passes_.dismiss();
    queues_.dismiss();
    meetings_.dismiss();
    singles_ = {};
  }

  template <class Worker, class Make>
  void run(Crew<Worker>& crew, const Searches& searches, std::size_t width, const Make& make) {
    crew.for_each([](Worker& worker) { worker.histogram = {}; });  // a chunk may have been given up
    crew.share_out(ceil_div(searches.sources.size(), width), std::min(crew_size_, thread_count()),
                   make, [&](Worker& worker, std::size_t i) {
                     worker.search(searches.part(i * width, width, graph_.node_count()));
                   });
    if (searches.histogram == nullptr) return;
    crew.for_each([&](const Worker& worker) { searches.histogram->add(worker.histogram); });
  }

  void search_one_by_one(const Searches& searches) {
    const NodeId nodes = graph_.node_count();
    SearchEngine& searcher = *single(false);
    for (std::size_t i = 0; i < searches.sources.size(); ++i) {
      searches.check_pulse();
      searcher.search({.sources = {searches.sources[i]}, .max_depth = searches.max_depth});
      const std::vector<NodeId> sizes = searcher.level_sizes();
      for (Depth depth = 1; searches.histogram != nullptr && depth < sizes.size(); ++depth) {
        searches.histogram->add(depth, sizes[depth]);
      }
      if (searches.totals != nullptr) searches.totals[i] = centrality_of(sizes, nodes);
      if (searches.matrix == nullptr) continue;
      std::ranges::transform(searcher.visits(), searches.matrix + i * nodes, &Visit::depth);
    }
  }

  Graph graph_;
  VectorWidth vectors_;
  BatchMethod method_ = BatchMethod::automatic;
  unsigned crew_size_ = 1;
  Crew<SharedPass> passes_;
  Crew<QueueSearch> queues_;
  Crew<TwoEnded> meetings_;
  std::array<std::shared_ptr<SearchEngine>, 2> singles_;  // forward and reversed
};

}  // namespace

std::unique_ptr<BatchEngine> make_batch_engine(const Graph& graph, VectorWidth vectors) {
  return std::make_unique<CpuBatch>(graph, vectors);
}

}  // namespace bfs::cpu
