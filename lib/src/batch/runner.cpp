#include "batch/runner.hpp"

#include <algorithm>
#include <new>

#include "base/stopwatch.hpp"
#include "batch/resident.hpp"
#include "gpu/device_choice.hpp"

namespace bfs {
namespace {

constexpr double kChunkNs = 200e6;

/// A guess may be off by this factor, through the machine or through the graph.
constexpr double kDoubt = 4;

/// The share of the work that may go into trying a way, the first time and then again.
constexpr double kFirstTrialShare = 1.0 / 8;
constexpr double kLaterTrialShare = 1.0 / 64;

/// A chunk that overruns its estimate so many times, and takes this long, is given up.
constexpr double kOverrun = 8;
constexpr double kLeastOverrunNs = 500e6;

/// A way that has not run is taken to be as far off its guess as the best on its device that has.
double estimate(const Job& job, const Way& way, std::size_t count) {
  const auto factor = [](const Way& one) { return one.pace->ns / one.pace->guessed_ns; };
  if (way.pace->is_known()) return factor(way) * job.guess(way, count);
  double borrowed = 0;
  for (const Way& other : job.ways) {
    if (other.device != way.device || !other.pace->is_known()) continue;
    const double own = std::clamp(factor(other), 1 / kDoubt, kDoubt);
    borrowed = borrowed == 0 ? own : std::min(borrowed, own);
  }
  return (borrowed == 0 ? 1 : borrowed) * job.guess(way, count);
}

struct Choice {
  Way* way;
  bool is_trial;
};

/// The way that should end the job first, or else a rival whose trial is affordable by now.
Choice choose(Job& job, std::size_t left, const Resident& resident) {
  const auto until_done = [&](const Way& way) {
    return resident.start_ns(way.device) + estimate(job, way, left);
  };
  Way& best = *std::ranges::min_element(job.ways, {}, until_done);
  if (!best.pace->is_known()) return {&best, false};
  const double best_ns = estimate(job, best, left);
  for (Way& rival : job.ways) {
    const Pace& pace = *rival.pace;
    const bool is_worth_it = pace.is_known() || until_done(rival) <= kDoubt * best_ns;
    if (&rival == &best || rival.device != best.device || !is_worth_it) continue;
    const double allowance = pace.is_known() ? pace.idle_ns * kLaterTrialShare
                                             : (pace.idle_ns + best_ns) * kFirstTrialShare;
    if (estimate(job, rival, std::min(left, rival.at_once)) <= allowance) return {&rival, true};
  }
  return {&best, false};
}

/// Whole rounds, for about kChunkNs.
std::size_t chunk_size(const Job& job, const Way& way, std::size_t left, std::size_t round) {
  const double ns_each = estimate(job, way, left) / static_cast<double>(left);
  const auto timely = static_cast<std::size_t>(kChunkNs / (ns_each + 1));
  return std::max<std::size_t>(std::min(timely, BatchEngine::kMostSearches) / round, 1) * round;
}

/// A chunk may be slow because the process was paused, so one alone can raise an estimate only so
/// far.
void record(const Job& job, const Way& way, std::size_t count, double ns, double most_growth) {
  const double believed_ns = std::min(ns, most_growth * estimate(job, way, count));
  Pace& pace = *way.pace;
  const double kept = pace.idle_ns > 0 || believed_ns < ns ? 0 : 0.5;
  for (const Way& other : job.ways) other.pace->idle_ns += ns;
  pace = {pace.ns * kept + believed_ns, pace.guessed_ns * kept + job.guess(way, count), 0};
}

}  // namespace

Runner::Runner(Resident& resident, Device device, std::uint64_t total)
    : resident_(resident), wish_(device), total_(total) {}

bool Runner::allows(Device device) const { return wish_ == device || wish_ == Device::automatic; }

bool Runner::start(Device device) {
  if (allows(device)) try_on(device, [&] { resident_.engine(device); });
  return allows(device);
}

void Runner::try_on(Device device, const std::function<void()>& work) {
  if (device == Device::cpu) {
    work();
    return;
  }
  on_device(wish_, true, work, [&](const std::string& why) {
    wish_ = Device::cpu;
    fallback_reason_ = why;
  });
}

void Runner::report(std::uint64_t done) {
  done_ = std::clamp(done, done_, total_);
  const auto& progress = resident_.options().progress;
  if (progress && !progress(done_, total_)) throw Cancelled("cancelled");
}

void Runner::add_done(Device device, BatchMethod method, std::size_t queries) {
  const std::uint64_t by_way = queries_by_way_[{device, method}] += queries;
  if (by_way > most_by_a_way_) resident_.note(device, method, fallback_reason_);
  most_by_a_way_ = std::max(most_by_a_way_, by_way);
  report(done_ + queries);
}

void Runner::run(Job job) {
  report();
  for (std::size_t first = 0; first < job.queries;) {
    std::erase_if(job.ways, [&](const Way& way) { return !allows(way.device); });
    if (job.ways.empty()) throw std::bad_alloc();
    run_next(job, first);
  }
}

/// Runs a chunk, or else learns something that bears on the choice.
void Runner::run_next(Job& job, std::size_t& first) {
  const std::size_t left = job.queries - first;
  const Choice choice = choose(job, left, resident_);
  const Way way = *choice.way;
  if (resident_.start_ns(way.device) > 0) {  // the upload shows how much of the graph fits
    start(way.device);
    return;
  }
  try_on(way.device, [&] {
    const Fit fit = job.prepare ? job.prepare(way) : Fit{way.at_once, false};
    if (fit.is_cut_by_memory) {
      choice.way->at_once = fit.at_once;
      std::erase_if(job.ways, [](const Way& one) { return one.at_once == 0; });
      if (way.device == Device::gpu && std::ranges::count(job.ways, Device::gpu, &Way::device) == 0)
        throw GpuOutOfMemory("not enough GPU memory for even one search");
      return;
    }
    const std::size_t count =
        std::min({left, job.most_in_chunk,
                  choice.is_trial ? fit.at_once : chunk_size(job, way, left, fit.at_once)});
    const bool has_alternative = job.ways.size() > 1 || count > fit.at_once;
    const std::chrono::duration<double, std::nano> limit(
        std::max(kLeastOverrunNs, kOverrun * estimate(job, way, count)));
    const auto beat = [this] { report(); };
    Pulse pulse(
        beat, has_alternative
                  ? Pulse::Clock::now() + std::chrono::duration_cast<Pulse::Clock::duration>(limit)
                  : Pulse::Clock::time_point::max());
    Pulse unhurried(beat, Pulse::Clock::time_point::max());
    Stopwatch watch;
    try {
      job.run(way, first, count, pulse);
      record(job, way, count, watch.lap_ms() * 1e6, kDoubt);
      if (job.deliver) job.deliver(first, count, unhurried);
    } catch (const Pulse::Interrupted&) {
      pulse.rethrow();
      unhurried.rethrow();
      record(job, way, count, 2 * watch.lap_ms() * 1e6, 2 * kOverrun);  // it had more to do
      return;
    }
    first += count;
    add_done(way.device, way.method, count);
  });
}

}  // namespace bfs
