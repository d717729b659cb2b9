// Deals the sources of betweenness out to the threads, each of which keeps a tally of its own.

#include <algorithm>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "batch/cpu/brandes.hpp"
#include "batch/cpu/brandes_lanes.hpp"
#include "batch/cpu/cpu_batch.hpp"
#include "batch/scorer.hpp"

namespace bfs::cpu {
namespace {

class CpuScorer final : public Scorer {
 public:
  CpuScorer(Graph graph, const BetweennessOptions& options)
      : graph_(std::move(graph)), options_(options), workers_(thread_count()) {}

  /// The threads may take half of the memory.
  Fit prepare(const Setup& setup) override {
    const bool has_lanes = setup.method == BatchMethod::shared_passes;
    const std::size_t for_node =
        Brandes::kBytesForNode + (has_lanes ? BrandesLanes::kBytesForNode : 0);
    const std::size_t bytes = for_node * graph_.node_count() +
                              sizeof(ExactSum) * tally_size() * (options_.with_errors ? 2 : 1);
    const std::size_t affordable =
        std::max<std::size_t>(process_limits().memory_bytes / 2 / bytes, has_lanes ? 0 : 1);
    width_ = has_lanes ? kLanes : 1;
    threads_ = std::min({affordable, ceil_div(setup.at_once, width_), workers_.size()});
    return {std::min(setup.at_once, threads_ * width_), threads_ * width_ < setup.at_once};
  }

  void add(const Searches& searches, std::span<char> is_added) override {
    const std::size_t count = searches.sources.size();
    const auto scope = ThreadScope::for_job(count * (graph_.node_count() + graph_.arc_count()));
    const std::size_t threads =
        std::min({threads_, ceil_div(count, width_), std::size_t{thread_count()}});
    std::atomic<std::size_t> next = 0;
    in_parallel(static_cast<unsigned>(threads), [&](unsigned thread) {
      Worker& worker = workers_[thread];
      try {
        for (std::size_t at = 0; (at = next.fetch_add(width_)) < count;)
          add_by(worker, searches.part(at, width_, 0), is_added.subspan(at));
      } catch (const Pulse::Interrupted&) {
        worker.alone.reset();
        worker.lanes.reset();
        throw;
      }
    });
  }

  Tally finish() override {
    Tally all = std::move(tally_of(workers_.front()));
    for (const Worker& worker : std::span(workers_).subspan(1)) {
      if (worker.tally) all.add(*worker.tally);
    }
    return all;
  }

 private:
  struct Worker {
    std::unique_ptr<Tally> tally;
    std::unique_ptr<Brandes> alone;
    std::unique_ptr<BrandesLanes> lanes;
  };

  [[nodiscard]] std::size_t tally_size() const {
    return options_.of_edges ? graph_.arc_count() : graph_.node_count();
  }

  Tally& tally_of(Worker& worker) const {
    if (!worker.tally) worker.tally = std::make_unique<Tally>(tally_size(), options_);
    return *worker.tally;
  }

  void add_by(Worker& worker, const Searches& searches, std::span<char> is_added) const {
    const std::span<const NodeId> sources = searches.sources;
    searches.check_pulse();
    if (sources.size() > 1) {
      if (!worker.lanes) worker.lanes = std::make_unique<BrandesLanes>(graph_);
      if (worker.lanes->add(sources, searches.starts(), tally_of(worker), *searches.pulse)) {
        std::ranges::fill(is_added.first(sources.size()), 1);
        return;
      }
    }
    if (!worker.alone) worker.alone = std::make_unique<Brandes>(graph_);
    for (std::size_t i = 0; i < sources.size(); ++i) {
      worker.alone->add(sources[i], tally_of(worker), *searches.pulse);
      is_added[i] = 1;
    }
  }

  Graph graph_;
  BetweennessOptions options_;
  std::vector<Worker> workers_;
  std::size_t width_ = 1;
  std::size_t threads_ = 1;
};

}  // namespace

std::unique_ptr<Scorer> make_scorer(const Graph& graph, const BetweennessOptions& options) {
  return std::make_unique<CpuScorer>(graph, options);
}

}  // namespace bfs::cpu
