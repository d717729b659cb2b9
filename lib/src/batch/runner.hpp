// Runs many queries a chunk at a time. Every way of running them gives the same results, so each
// chunk can go to whichever is fastest. A guess picks the first, and the clock corrects the guess.
// The device is chosen here, and progress and cancelling happen here.

#pragma once

#include <functional>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "batch/pulse.hpp"
#include "bfs/batch.hpp"

namespace bfs {

class Resident;

/// What the clock has said of a way. It may be kept for later jobs of the same kind.
struct Pace {
  double ns = 0;  ///< of its chunks, the older ones counting for less
  double guessed_ns = 0;
  double idle_ns = 0;  ///< that other ways have worked since

  [[nodiscard]] bool is_known() const { return guessed_ns > 0; }
};

/// A method on a device.
struct Way {
  Device device;
  BatchMethod method;
  std::size_t at_once;  ///< the queries that it would take in one round
  Pace* pace;
};

/// What a way was made ready for.
struct Fit {
  std::size_t at_once;  ///< it does best on multiples of this; 0 if not even one query fits
  bool is_cut_by_memory;
};

struct Job {
  std::size_t queries = 0;
  std::vector<Way> ways;  ///< of equals, the first is taken

  /// Nanoseconds for so many queries.
  std::function<double(const Way&, std::size_t count)> guess;

  /// Comes before each chunk. May be empty.
  std::function<Fit(const Way&)> prepare{};

  /// If Pulse::Interrupted leaves this, the same queries may be run again.
  std::function<void(const Way&, std::size_t first, std::size_t count, Pulse&)> run{};

  /// Follows each chunk, untimed. May be empty.
  std::function<void(std::size_t first, std::size_t count, Pulse&)> deliver{};

  std::size_t most_in_chunk = std::numeric_limits<std::size_t>::max();
};

/// For one call, which may have several jobs.
class Runner {
 public:
  /// `device` is the caller's wish, and `total` what the jobs' queries come to.
  Runner(Resident& resident, Device device, std::uint64_t total);

  [[nodiscard]] Resident& resident() const { return resident_; }

  /// False if the caller wants the other, or if it is a GPU that has failed to take the graph.
  [[nodiscard]] bool allows(Device device) const;

  /// Gets the graph to a device if it is allowed, and says whether it is there.
  bool start(Device device);

  /// Throws Cancelled, GpuError and std::bad_alloc.
  void run(Job job);

  [[nodiscard]] std::uint64_t done() const { return done_; }

  // For work outside a job. Both throw Cancelled.
  void add_done(Device device, BatchMethod method, std::size_t queries);
  void report(std::uint64_t done = 0);  ///< the count never falls

 private:
  void run_next(Job& job, std::size_t& first);

  /// Runs `work` for a device. Under Device::automatic, a GPU that cannot do it is given up.
  void try_on(Device device, const std::function<void()>& work);

  Resident& resident_;
  Device wish_;
  std::uint64_t total_;
  std::uint64_t done_ = 0;
  std::string fallback_reason_;
  std::map<std::pair<Device, BatchMethod>, std::uint64_t> queries_by_way_;
  std::uint64_t most_by_a_way_ = 0;
};

}  // namespace bfs
