#include "batch/whole_searches.hpp"

#include <algorithm>

#include "base/arithmetic.hpp"
#include "base/limits.hpp"
#include "batch/nearby.hpp"
#include "gpu/device_choice.hpp"

namespace bfs {
namespace {

/// Searches that are alike, in the order in which they will run, and the ways to run them.
class Plan {
 public:
  struct Wishes {
    Depth max_depth;
    bool fills_matrix = false;
    bool has_host_matrix = false;
    std::size_t most_at_once = BatchEngine::kMostSearches;
    std::optional<Reach> sampled_reach{};
  };

  /// `paces` may be null, if there are none to go by.
  Plan(Resident& resident, const SourceGroup& group, std::span<const NodeId> sources,
       const Wishes& wishes, Paces* paces = nullptr)
      : resident_(resident),
        survey_(group.survey),
        wishes_(wishes),
        sources_(sources),
        paces_(paces != nullptr ? *paces : own_paces_) {
    reach_ = wishes.sampled_reach.value_or(unsurveyed_reach(resident.size(), group));
    is_unknown_ = survey_ == nullptr && !group.is_small;
    if (survey_ != nullptr) reach_ = survey_->reach(sources, wishes.max_depth);
  }
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;
  ~Plan() = default;

  const Overlap& overlap(Device device) {
    std::optional<Overlap>& known = overlaps_.at(device == Device::gpu ? 1 : 0);
    if (known) return *known;
    const std::size_t at_once = std::min(wishes_.most_at_once, width(device));
    if (survey_ != nullptr)
      return known.emplace(survey_->overlap(sources_, at_once, wishes_.max_depth));
    return known.emplace(Overlap{arrivals_apart(device, at_once)});
  }

  /// By the guesses alone, with the start.
  double least_ns(Device device) {
    double least = std::numeric_limits<double>::infinity();
    for (const Way& way : ways()) {
      if (way.device == device) least = std::min(least, guess(way, sources_.size()));
    }
    return least + resident_.start_ns(device);
  }

  /// results(first, count) says where those of a chunk go. The plan must outlive the job.
  Job job(const std::function<Searches(std::size_t, std::size_t)>& results) {
    return {.queries = sources_.size(),
            .ways = ways(),
            .guess = [this](const Way& way, std::size_t count) { return guess(way, count); },
            .prepare =
                [this](const Way& way) {
                  const auto level_size = static_cast<NodeId>(reach_.nodes / reach_.levels);
                  return resident_.engine(way.device)
                      .prepare({way.method, way.at_once, level_size, wishes_.has_host_matrix});
                },
            .run = [this, results](const Way& way, std::size_t first, std::size_t count,
                                   Pulse& pulse) { run(way, results(first, count), pulse); },
            .most_in_chunk = wishes_.most_at_once};
  }

 private:
  static std::size_t width(Device device) {
    return device == Device::gpu ? kGpuPassWidth : kCpuPassWidth;
  }

  /// The less of the graph each search covers, the fewer meet at a node, until a pass does the work
  /// of each on its own.
  [[nodiscard]] double arrivals_apart(Device device, std::size_t at_once) const {
    constexpr double kCrowding = 8;  // hubs draw searches together
    // A dense graph favors the GPU's passes, since side by side one warp reads all of a hub's row.
    const GraphSize& graph = resident_.size();
    const auto all = static_cast<double>(graph.nodes + (device == Device::cpu ? graph.arcs : 0));
    const double regions = std::max(1.0, all / (kCrowding * reach_.arcs + 1));
    return std::min(reach_.levels * regions,
                    static_cast<double>(std::min(at_once, sources_.size())));
  }

  std::vector<Way> ways() {
    using enum BatchMethod;
    const BatchMethod forced = resident_.options().method;
    std::vector<Way> all;
    Pace* pace = paces_.data();
    for (const Device device : {Device::cpu, Device::gpu}) {
      const std::size_t threads = device == Device::gpu ? 1 : thread_count();
      for (const auto& [method, round] :
           {std::pair<BatchMethod, std::size_t>{one_by_one, 1},
            {side_by_side, device == Device::gpu ? kGpuPassWidth : threads},
            {shared_passes, width(device) * threads}}) {
        const Way way{device, method, std::min({round, sources_.size(), wishes_.most_at_once}),
                      pace++};
        if (forced == automatic || forced == method) all.push_back(way);
      }
    }
    return all;
  }

  double guess(const Way& way, std::size_t count) {
    // With no survey, the other methods are only for a search that does not fit.
    constexpr double kLastResort = 16;
    if (is_unknown_ && way.method != BatchMethod::one_by_one &&
        resident_.options().method == BatchMethod::automatic)
      return kLastResort * guess_ns({way.device, BatchMethod::one_by_one, 1, nullptr}, count);
    return guess_ns(way, count);
  }

  double guess_ns(const Way& way, std::size_t count) {
    const Workload work{resident_.size(), count, reach_, overlap(way.device), wishes_.fills_matrix};
    if (way.device == Device::cpu) return cpu_ns(work, way.method, way.at_once, thread_count());
    const double entries =
        wishes_.has_host_matrix ? static_cast<double>(count) * work.graph.nodes : 0;
    return gpu_ns(work, way.method, way.at_once) +
           resident_.host_share() * host_rows_ns(work, way.method, way.at_once) +
           transfer_ns(entries * sizeof(Depth), thread_count());
  }

  void run(const Way& way, Searches searches, Pulse& pulse) {
    std::vector<Depth> leads;
    if (way.method == BatchMethod::shared_passes && survey_ != nullptr &&
        overlap(way.device).uses_leads) {
      for (const NodeId source : searches.sources) leads.push_back(survey_->lead(source));
    }
    Histogram own;  // an interrupted chunk must add nothing
    Histogram* const all =
        std::exchange(searches.histogram, searches.histogram != nullptr ? &own : nullptr);
    searches.leads = leads;
    searches.pulse = &pulse;
    resident_.engine(way.device).search(searches);
    if (all != nullptr) all->add(own);
  }

  Resident& resident_;
  const Survey* survey_;
  Wishes wishes_;
  std::span<const NodeId> sources_;
  Paces own_paces_;
  Paces& paces_;
  Reach reach_{};
  bool is_unknown_ = false;
  std::array<std::optional<Overlap>, 2> overlaps_;
};

/// Close sources arrive everywhere at nearly the same level, which can make the CPU's passes cheap.
void put_neighbors_together(Runner& runner, const Searches& searches, SourceGroup& group) {
  // With fewer passes a group spans most of the graph, and with fewer arrivals little is to gain.
  constexpr std::size_t kLeastPasses = 4;
  constexpr double kLeastArrivals = 4;
  constexpr double kMostGain = 20;
  if (!runner.allows(Device::cpu) || group.positions.size() < kLeastPasses * kCpuPassWidth) return;
  Resident& resident = runner.resident();
  const std::vector<NodeId> own = pick(searches.sources, std::span(group.positions));
  Plan plain(resident, group, own, {searches.max_depth});
  const auto loses_to_gpu = [&](double cpu_ns) {
    return plain.least_ns(Device::gpu) < cpu_ns && runner.start(Device::gpu);
  };
  // Grouping is sequential, so it is left out where the GPU would win even against its best case.
  if (plain.overlap(Device::cpu).arrivals < kLeastArrivals ||
      loses_to_gpu(plain.least_ns(Device::cpu) / kMostGain))
    return;
  const std::vector<std::size_t> order = nearby_order(*resident.host_graph(), own, kCpuPassWidth);
  const std::vector<NodeId> ordered = pick(std::span(own), order);
  const double grouped_ns =
      Plan(resident, group, ordered, {searches.max_depth}).least_ns(Device::cpu);
  if (grouped_ns < plain.least_ns(Device::cpu) && !loses_to_gpu(grouped_ns))
    group.positions = pick<std::size_t>(group.positions, order);
}

void search_group(Runner& runner, const Searches& searches, SourceGroup& group) {
  Resident& resident = runner.resident();
  if (group.survey != nullptr) {
    put_slow_starters_first(resident, searches.sources, group);
    put_neighbors_together(runner, searches, group);
  }
  const std::vector<NodeId> sources = pick(searches.sources, group.positions);
  std::vector<Centrality> totals(sources.size());
  Searches own = searches;
  own.sources = sources;
  own.totals = totals.data();
  const bool shares_paces = group.survey != nullptr && searches.max_depth == kUnreached;
  Plan plan(resident, group, sources, {searches.max_depth},
            shares_paces ? &group.survey->paces : nullptr);
  runner.run(
      plan.job([&](std::size_t first, std::size_t count) { return own.part(first, count, 0); }));
  for (std::size_t i = 0; i < totals.size(); ++i) searches.totals[group.positions[i]] = totals[i];
}

/// Nothing unless a limit on depth keeps the searches so small that a survey would not repay.
std::optional<Reach> reach_if_small(Resident& resident, const Searches& searches) {
  constexpr EdgeCount kShareOfGraph = 64;
  constexpr Depth kMostLevels = 64;
  if (searches.max_depth == kUnreached) return std::nullopt;
  const GraphSize& graph = resident.size();
  const EdgeCount large = (graph.nodes + graph.arcs) / kShareOfGraph + 1;
  const double work = sample_work(resident.nearest(), searches.sources, searches.max_depth, large);
  if (work >= static_cast<double>(large)) return std::nullopt;
  return Reach{work, work, std::min(searches.max_depth, kMostLevels) + 1.0};
}

}  // namespace

double sample_work(BatchEngine& engine, std::span<const NodeId> sources, Depth max_depth,
                   EdgeCount large) {
  constexpr std::size_t kProbes = 8;
  const std::size_t probes = std::min(sources.size(), kProbes);
  EdgeCount work = 0;
  for (std::size_t i = 0; i < probes && work < probes * large; ++i) {
    const NodeId source = sources[probes < sources.size() ? mix(i) % sources.size() : i];
    work += std::min(engine.work(source, max_depth, 4 * large), 4 * large);
  }
  return static_cast<double>(work) / static_cast<double>(probes);
}

void search_whole(Runner& runner, const Searches& searches, bool results_on_device) {
  Resident& resident = runner.resident();
  const bool fills_matrix = searches.matrix != nullptr;
  const auto small = fills_matrix ? std::nullopt : reach_if_small(resident, searches);
  std::vector<SourceGroup> groups = small ? std::vector{SourceGroup{nullptr, {}, true}}
                                          : group_by_component(resident, searches.sources);
  if (!small && !fills_matrix && !results_on_device) {
    for (SourceGroup& group : groups) search_group(runner, searches, group);
    return;
  }
  // These results are written in place, so the sources keep their order.
  Plan plan(resident, groups.front(), searches.sources,
            {.max_depth = searches.max_depth,
             .fills_matrix = fills_matrix,
             .has_host_matrix = fills_matrix && !results_on_device,
             .sampled_reach = small});
  runner.run(plan.job([&](std::size_t first, std::size_t count) {
    return searches.part(first, count, resident.size().nodes);
  }));
}

void stream_rows(Runner& runner, std::span<const NodeId> sources, Depth max_depth,
                 const BatchSearcher::Receiver<Depth>& receive) {
  constexpr std::uint64_t kMostMatrixBytes = 1 << 29;
  Resident& resident = runner.resident();
  const NodeId nodes = resident.size().nodes;
  const std::uint64_t bytes = std::min(kMostMatrixBytes, process_limits().memory_bytes / 8);
  const std::size_t rows = std::clamp<std::size_t>(bytes / sizeof(Depth) / nodes, 1,
                                                   std::min(kGpuPassWidth, sources.size()));
  Buffer<Depth> matrix(rows * nodes);
  Plan plan(resident, group_by_component(resident, sources).front(), sources,
            {max_depth, true, true, rows});
  Job job = plan.job([&](std::size_t first, std::size_t count) {
    return Searches{
        .sources = sources.subspan(first, count), .max_depth = max_depth, .matrix = matrix.data()};
  });
  job.deliver = [&](std::size_t first, std::size_t count, Pulse& pulse) {
    for (std::size_t row = 0; row < count; ++row) {
      pulse.check();
      receive(first + row, std::span(matrix).subspan(row * nodes, nodes));
    }
  };
  runner.run(std::move(job));
}

}  // namespace bfs
