#include "batch/whole_searches.hpp"

#include <algorithm>
#include <limits>
#include <new>

#include "base/threads.hpp"
#include "batch/nearby.hpp"
#include "gpu/device_choice.hpp"

namespace bfs {
namespace {

constexpr double kImpossible = std::numeric_limits<double>::infinity();

/// So few searches are over before a survey has paid for itself.
constexpr std::size_t kFewSources = 4;

}  // namespace

std::size_t chunk_size(double ns_each, std::size_t at_once) {
  constexpr double kChunkNs = 200e6;
  constexpr auto kMost = static_cast<double>(BatchEngine::kMostSearches);
  const auto searches = static_cast<std::size_t>(std::min(kMost, kChunkNs / (ns_each + 1)));
  return std::min(std::max<std::size_t>(searches / at_once, 1) * at_once,
                  BatchEngine::kMostSearches);
}

WholeSearches::WholeSearches(Engines& engines, std::span<const NodeId> sources,
                             const Wishes& wishes)
    : engines_(engines), sources_(sources), wishes_(wishes) {
  if (sources.size() > kFewSources) survey_ = &engines.survey();
  const bool may_reorder = survey_ != nullptr && !wishes.fills_matrix && !wishes.results_on_device;
  const auto order = may_reorder ? survey_->order_by_pace(sources) : std::vector<std::size_t>();
  if (wishes.device == Device::gpu) {
    settle_on(plan_for(Device::gpu, order), {});
    return;
  }
  Plan on_cpu = plan_for(Device::cpu, order);
  Plan on_gpu = plan_for(Device::gpu, order);
  const double gpu_ns = on_gpu.least_ns() + engines.gpu_start_ns();

  // Grouping is sequential, so it is left out where the GPU would win even against its best case.
  constexpr double kMostGain = 20;
  const bool cpu_may_win = wishes.device == Device::cpu || on_cpu.least_ns() < kMostGain * gpu_ns;
  if (cpu_may_win) on_cpu = with_nearby_groups(std::move(on_cpu));
  on_device(
      wishes.device, gpu_ns < on_cpu.least_ns(), [&] { settle_on(std::move(on_gpu), {}); },
      [&](const std::string& why) {
        settle_on(cpu_may_win ? std::move(on_cpu) : with_nearby_groups(std::move(on_cpu)), why);
      });
}

WholeSearches::Plan WholeSearches::plan_for(Device device, std::vector<std::size_t> order) const {
  const GraphSize& graph = engines_.size();
  Plan plan{device,
            std::move(order),
            {},
            {graph, sources_.size(), static_cast<double>(graph.nodes), 1, {}, wishes_.fills_matrix},
            {}};
  for (const std::size_t position : plan.order) plan.sources.push_back(sources_[position]);
  const std::size_t width = device == Device::gpu ? kGpuPassWidth : kCpuPassWidth;
  if (survey_ != nullptr) {
    plan.work.reached = survey_->reached() * survey_->connected_share(sources_);
    plan.work.levels = survey_->levels();
    plan.work.overlap = survey_->overlap(plan.order.empty() ? sources_ : plan.sources,
                                         std::min(wishes_.most_at_once, width));
  }

  using enum BatchMethod;
  const BatchMethod forced = engines_.options().method;
  const std::size_t at_once = std::min({sources_.size(), wishes_.most_at_once,
                                        width * (device == Device::gpu ? 1 : thread_count())});
  for (const BatchMethod method : {one_by_one, side_by_side, shared_passes}) {
    if (forced != automatic && forced != method) continue;
    Choice choice{method, method == one_by_one ? 1 : at_once, 0};
    choice.ns = cost(plan, choice);
    // With no survey the costs mean little, and the first method that fits is taken.
    if (survey_ == nullptr && !plan.choices.empty()) choice.ns = plan.choices.front().ns;
    plan.choices.push_back(choice);
  }
  return plan;
}

WholeSearches::Plan WholeSearches::with_nearby_groups(Plan plan) const {
  // With fewer passes a group spans most of the graph, and with fewer arrivals little is to gain.
  constexpr std::size_t kLeastPasses = 4;
  constexpr double kLeastArrivals = 4;
  if (plan.order.empty() || sources_.size() < kLeastPasses * kCpuPassWidth ||
      plan.work.overlap.arrivals < kLeastArrivals) {
    return plan;
  }
  Plan grouped =
      plan_for(plan.device, nearby_order(*engines_.host_graph(), sources_, kCpuPassWidth));
  return grouped.least_ns() < plan.least_ns() ? std::move(grouped) : std::move(plan);
}

double WholeSearches::cost(const Plan& plan, const Choice& choice) const {
  const Workload& work = plan.work;
  if (choice.at_once == 0) return kImpossible;
  if (plan.device == Device::cpu)
    return cpu_ns(work, choice.method, choice.at_once, thread_count());
  const double entries =
      has_host_matrix() ? static_cast<double>(work.searches) * work.graph.nodes : 0;
  return gpu_ns(work, choice.method, choice.at_once) +
         engines_.host_share() * host_rows_ns(work, choice.method, choice.at_once) +
         transfer_ns(entries * sizeof(Depth), thread_count());
}

void WholeSearches::settle_on(Plan plan, const std::string& fallback_reason) {
  engine_ = &engines_.use(plan.device, fallback_reason);
  if (engines_.host_share() > 0 && survey_ != nullptr) {  // which the upload has just shown
    for (Choice& choice : plan.choices) choice.ns = cost(plan, choice);
  }
  const auto level_size = static_cast<NodeId>(plan.work.reached / plan.work.levels);
  while (plan.least_ns() != kImpossible) {
    Choice& best = *std::ranges::min_element(plan.choices, {}, &Choice::ns);
    const Fit fit = engine_->prepare({best.method, best.at_once, level_size, has_host_matrix()});
    if (fit.is_cut_by_memory) {  // it is weighed again at the size that fits
      best.at_once = fit.at_once;
      best.ns = cost(plan, best);
      continue;
    }
    if (best.method == BatchMethod::shared_passes) {
      uses_leads_ = plan.work.overlap.uses_leads;
      order_ = std::move(plan.order);
      ordered_sources_ = std::move(plan.sources);
    }
    chunk_ = std::min(wishes_.most_at_once,
                      chunk_size(best.ns / static_cast<double>(sources_.size()), fit.at_once));
    engines_.note_method(best.method);
    return;
  }
  if (plan.device == Device::cpu) throw std::bad_alloc();
  throw GpuOutOfMemory("not enough GPU memory for even one search");
}

void WholeSearches::run(Searches searches) {
  std::vector<Depth> leads;
  if (uses_leads_) {
    for (const NodeId source : searches.sources) leads.push_back(survey_->lead(source));
  }
  searches.leads = leads;
  engine_->search(searches);
}

void WholeSearches::run_all(const Searches& searches, std::size_t done, std::size_t total) {
  std::vector<Centrality> unordered(std::min(order_.size(), chunk_));
  for (std::size_t first = 0; first < sources_.size(); first += chunk_) {
    engines_.report(done + first, total);
    Searches part = searches.part(first, chunk_, engines_.size().nodes);
    if (!order_.empty()) {
      part.sources = std::span(ordered_sources_).subspan(first, part.sources.size());
      part.totals = unordered.data();
    }
    run(part);
    for (std::size_t i = 0; !order_.empty() && i < part.sources.size(); ++i) {
      searches.totals[order_[first + i]] = unordered[i];
    }
  }
  engines_.report(done + sources_.size(), total);
}

}  // namespace bfs
