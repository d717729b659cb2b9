// Deals the sources of betweenness out to the CPU's threads, and adds up the threads' tallies.

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "batch/cpu/brandes.hpp"
#include "batch/cpu/brandes_lanes.hpp"
#include "batch/nearby.hpp"
#include "batch/queries.hpp"

namespace bfs {
namespace {

constexpr std::size_t kLanes = cpu::BrandesLanes::kLanes;

/// Turns the sums of arcs into those of undirected edges.
void join_arcs(Rows rows, std::vector<ExactSum>& sums) {
  if (sums.empty()) return;
  std::vector<EdgeCount> back(rows.offsets.begin(),
                              rows.offsets.end());  // lower neighbors come first
  std::vector<ExactSum> joined;
  joined.reserve(sums.size() / 2);
  for (NodeId u = 0; u + std::size_t{1} < rows.offsets.size(); ++u) {
    for (EdgeCount arc = back[u]; arc < rows.offsets[u + 1]; ++arc)
      joined.push_back({sums[arc].units + sums[back[rows.neighbors[arc]]++].units});
  }
  sums = std::move(joined);
}

/// NetworkX's. Every pair of an undirected graph is counted from both ends.
double betweenness_scale(const Graph& graph, const BetweennessOptions& options) {
  const double ends = graph.node_count() - (options.of_edges || options.with_endpoints ? 0.0 : 1.0);
  if (options.normalized && ends > 1) return 1 / (ends * (ends - 1));
  return graph.directed() ? 1 : 0.5;
}

class BetweennessJob {
 public:
  BetweennessJob(Runner& runner, const BetweennessOptions& options)
      : runner_(runner),
        graph_(runner.resident().on_host()),
        options_(options),
        workers_(thread_count()) {}

  /// Those of one large component, or of small ones.
  void add(std::span<const NodeId> all, const SourceGroup& group) {
    survey_ = group.survey;
    sources_.clear();
    for (const std::size_t position : group.positions) sources_.push_back(all[position]);
    is_done_.assign(sources_.size(), 0);
    Workload work{
        runner_.resident().size(), 0, unsurveyed_reach(runner_.resident().size(), group), {kLanes}};
    if (survey_ != nullptr) {
      const std::vector<NodeId> given = sources_;
      std::ranges::transform(nearby_order(graph_, given, kLanes), sources_.begin(),
                             [&](std::size_t i) { return given[i]; });
      work.reach = survey_->reach(sources_);
      work.overlap = survey_->overlap(sources_, kLanes);
    }
    uses_leads_ = work.overlap.uses_leads;

    std::array<Pace, 3> paces;
    std::vector<Way> ways{
        {Device::cpu, BatchMethod::side_by_side, workers_.size(), paces.data()},
        {Device::cpu, BatchMethod::shared_passes, workers_.size() * kLanes, &paces[1]},
        {Device::cpu, BatchMethod::one_by_one, 1, &paces[2]}};
    const BatchMethod forced = runner_.resident().options().method;
    std::erase_if(ways, [&](const Way& way) {
      return forced == BatchMethod::automatic ? way.method == BatchMethod::one_by_one
                                              : way.method != forced;
    });
    runner_.run({.queries = sources_.size(),
                 .ways = ways,
                 .guess =
                     [&](const Way& way, std::size_t count) {
                       work.searches = count;
                       return cpu_betweenness_ns(work, width(way), way.at_once);
                     },
                 .prepare = [this](const Way& way) { return fit(way); },
                 .run = [this](const Way& way, std::size_t first, std::size_t count,
                               Pulse& pulse) { run(way, first, count, pulse); }});
  }

  Betweenness result() {
    Tally all = workers_[0].tally ? std::move(*workers_[0].tally) : Tally(tally_size(), options_);
    for (const Worker& worker : std::span(workers_).subspan(1)) {
      if (!worker.tally) continue;
      for_each_index(tally_size(), 16 * kNodesPerPiece, [&](std::size_t i) {
        all.sums[i].units += worker.tally->sums[i].units;
        if (options_.with_errors) all.squares[i].units += worker.tally->squares[i].units;
      });
    }
    if (options_.of_edges && !graph_.directed()) {
      join_arcs(graph_.out(), all.sums);
      join_arcs(graph_.out(), all.squares);
    }
    return {std::move(all.sums), std::move(all.squares), betweenness_scale(graph_, options_)};
  }

 private:
  struct Worker {
    std::unique_ptr<Tally> tally;
    std::unique_ptr<cpu::Brandes> alone;
    std::unique_ptr<cpu::BrandesLanes> lanes;
  };

  static std::size_t width(const Way& way) {
    return way.method == BatchMethod::shared_passes ? kLanes : 1;
  }

  [[nodiscard]] std::size_t tally_size() const {
    return options_.of_edges ? graph_.arc_count() : graph_.node_count();
  }

  /// The threads may take half of the memory.
  [[nodiscard]] Fit fit(const Way& way) const {
    const std::size_t for_node =
        cpu::Brandes::kBytesForNode + (width(way) > 1 ? cpu::BrandesLanes::kBytesForNode : 0);
    const std::size_t bytes = for_node * graph_.node_count() +
                              sizeof(ExactSum) * tally_size() * (options_.with_errors ? 2 : 1);
    const std::size_t threads =
        std::max<std::size_t>(process_limits().memory_bytes / 2 / bytes, width(way) > 1 ? 0 : 1);
    return {std::min(way.at_once, threads * width(way)), threads * width(way) < way.at_once};
  }

  void run(const Way& way, std::size_t first, std::size_t count, Pulse& pulse) {
    std::vector<std::size_t> open;  // an interrupted chunk may have added some
    for (std::size_t i = first; i < first + count; ++i) {
      if (is_done_[i] == 0) open.push_back(i);
    }
    const auto scope = ThreadScope::for_job(count * (graph_.node_count() + graph_.arc_count()));
    const std::size_t threads = std::min(
        {way.at_once / width(way), ceil_div(open.size(), width(way)), std::size_t{thread_count()}});
    std::atomic<std::size_t> next = 0;
    in_parallel(static_cast<unsigned>(threads), [&](unsigned thread) {
      Worker& worker = workers_[thread];
      try {
        for (std::size_t at = 0; (at = next.fetch_add(width(way))) < open.size();) {
          pulse.check();
          search(worker, std::span(open).subspan(at, std::min(width(way), open.size() - at)),
                 pulse);
        }
      } catch (const Pulse::Interrupted&) {
        worker.alone = nullptr;
        worker.lanes = nullptr;
        throw;
      }
    });
  }

  void search(Worker& worker, std::span<const std::size_t> positions, Pulse& pulse) {
    if (!worker.tally) worker.tally = std::make_unique<Tally>(tally_size(), options_);
    const bool is_added = positions.size() > 1 && search_in_lanes(worker, positions, pulse);
    for (const std::size_t i : positions) {
      if (!is_added && !worker.alone) worker.alone = std::make_unique<cpu::Brandes>(graph_);
      if (!is_added) worker.alone->add(sources_[i], *worker.tally, pulse);
      is_done_[i] = 1;
    }
  }

  bool search_in_lanes(Worker& worker, std::span<const std::size_t> positions, Pulse& pulse) {
    std::vector<NodeId> sources;
    std::vector<Depth> leads;
    for (const std::size_t i : positions) {
      sources.push_back(sources_[i]);
      leads.push_back(uses_leads_ ? survey_->lead(sources_[i]) : 0);
    }
    if (!worker.lanes) worker.lanes = std::make_unique<cpu::BrandesLanes>(graph_);
    return worker.lanes->add(sources, Searches{.sources = sources, .leads = leads}.starts(),
                             *worker.tally, pulse);
  }

  Runner& runner_;
  Graph graph_;
  BetweennessOptions options_;
  std::vector<Worker> workers_;
  const Survey* survey_ = nullptr;
  bool uses_leads_ = false;
  std::vector<NodeId> sources_;
  std::vector<char> is_done_;
};

}  // namespace

Betweenness find_betweenness(Resident& resident, std::span<const NodeId> sources,
                             const BetweennessOptions& options) {
  Runner runner(resident, Device::cpu, sources.size());
  BetweennessJob job(runner, options);
  for (const SourceGroup& group : group_by_component(resident, sources)) job.add(sources, group);
  resident.note_cpu_only(resident.info().method);
  return job.result();
}

double Betweenness::standard_error(std::size_t i, std::size_t sources, std::size_t nodes) const {
  const auto drawn = static_cast<double>(sources);
  const auto all = static_cast<double>(nodes);
  const double sum = sums.at(i).value();
  const double variance = (squares.at(i).value() * kSquareUnit - sum * sum / drawn) / (drawn - 1);
  // Drawing without replacement leaves no error once every node is drawn.
  return scale * std::sqrt(std::max(0.0, variance) * all * (all - drawn) / drawn);
}

}  // namespace bfs
