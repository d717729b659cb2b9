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
  const auto least_ns = [&](Device device) {
    return std::ranges::min(choices(device), {}, &Choice::ns).ns;
  };
  const auto repays_gpu = [&] {
    return least_ns(Device::gpu) + engines.gpu_start_ns() < least_ns(Device::cpu);
  };
  // Grouping is sequential, so it is left out where the GPU would win even against its best case.
  constexpr double kMostGain = 20;
  const bool cpu_may_win =
      wishes.device == Device::cpu ||
      (wishes.device == Device::automatic &&
       least_ns(Device::cpu) < kMostGain * (least_ns(Device::gpu) + engines.gpu_start_ns()));
  if (cpu_may_win) group_nearby_sources();
  on_device(
      wishes.device, wishes.device == Device::automatic && repays_gpu(),
      [&] { settle_on(Device::gpu, {}); },
      [&](const std::string& why) {
        if (!cpu_may_win) group_nearby_sources();
        settle_on(Device::cpu, why);
      });
}

void WholeSearches::group_nearby_sources() {
  // With fewer, a group spans most of the graph whatever its order.
  constexpr std::size_t kLeastPasses = 4;
  if (wishes_.fills_matrix || sources_.size() < kLeastPasses * kCpuPassWidth) return;
  order_ = nearby_order(*engines_.host_graph(), sources_, kCpuPassWidth);
  for (const std::size_t position : order_) ordered_sources_.push_back(sources_[position]);
}

Workload WholeSearches::workload(Device device) const {
  const GraphSize& graph = engines_.size();
  Workload work{graph, sources_.size(),     static_cast<double>(graph.nodes), 1,
                {},    wishes_.fills_matrix};
  if (survey_ == nullptr) return work;
  work.reached = survey_->reached() * survey_->connected_share(sources_);
  work.levels = survey_->levels();
  const bool on_gpu = device == Device::gpu;
  work.overlap =
      survey_->overlap(on_gpu || order_.empty() ? sources_ : ordered_sources_,
                       std::min(wishes_.most_at_once, on_gpu ? kGpuPassWidth : kCpuPassWidth));
  return work;
}

double WholeSearches::cost(const Workload& work, Device device, const Choice& choice) const {
  if (choice.at_once == 0) return kImpossible;
  if (device == Device::cpu) return cpu_ns(work, choice.method, choice.at_once, thread_count());
  const double entries = wishes_.fills_matrix && !wishes_.results_on_device
                             ? static_cast<double>(work.searches) * work.graph.nodes
                             : 0;
  return gpu_ns(work, choice.method, choice.at_once) + download_ns(entries * sizeof(Depth));
}

std::vector<WholeSearches::Choice> WholeSearches::choices(Device device) const {
  using enum BatchMethod;
  const Workload work = workload(device);
  const BatchMethod forced = engines_.options().method;
  const std::size_t widest = device == Device::gpu ? kGpuPassWidth : kCpuPassWidth * thread_count();
  const std::size_t at_once = std::min({sources_.size(), wishes_.most_at_once, widest});
  std::vector<Choice> all;
  for (const BatchMethod method : {one_by_one, side_by_side, shared_passes}) {
    if (forced != automatic && forced != method) continue;
    Choice& choice = all.emplace_back(Choice{method, method == one_by_one ? 1 : at_once, 0});
    choice.ns = cost(work, device, choice);
    if (survey_ == nullptr) choice.ns = std::max(choice.ns, all.front().ns);  // the first wins
  }
  return all;
}

void WholeSearches::settle_on(Device device, const std::string& fallback_reason) {
  engine_ = &engines_.use(device, fallback_reason);
  const Workload work = workload(device);
  // A method that memory cuts short is weighed again at the size that fits.
  for (std::vector<Choice> all = choices(device);;) {
    Choice& best = *std::ranges::min_element(all, {}, &Choice::ns);
    if (best.ns == kImpossible && device == Device::cpu) throw std::bad_alloc();
    if (best.ns == kImpossible) throw GpuOutOfMemory("not enough GPU memory for even one search");
    const Fit fit = engine_->prepare({best.method, best.at_once,
                                      static_cast<NodeId>(work.reached / work.levels),
                                      wishes_.fills_matrix && !wishes_.results_on_device});
    if (fit.is_cut_by_memory) {
      best.at_once = fit.at_once;
      best.ns = cost(work, device, best);
      continue;
    }
    const bool shares = best.method == BatchMethod::shared_passes;
    uses_leads_ = shares && work.overlap.uses_leads;
    if (!shares || device == Device::gpu) order_.clear();
    chunk_ = std::min(wishes_.most_at_once,
                      chunk_size(best.ns / static_cast<double>(work.searches), fit.at_once));
    engines_.note_method(best.method);
    return;
  }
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
  std::vector<Centrality> unordered(order_.empty() ? 0 : chunk_);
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
