#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <thread>
#include <utility>

namespace bfs {

/// Lets the runner act within a chunk that takes long. A method calls check() between its levels,
/// from any of its threads, and knows nothing of the reasons.
class Pulse {
 public:
  using Clock = std::chrono::steady_clock;
  struct Interrupted {};

  /// `beat` is called on this thread, about five times a second, and may throw.
  Pulse(std::function<void()> beat, Clock::time_point deadline)
      : beat_(std::move(beat)), deadline_(deadline) {}

  /// Throws Interrupted after the deadline, or once the beat has thrown.
  void check() {
    check_cancelled();
    if (Clock::now() >= deadline_) throw Interrupted();
  }

  /// For work that cannot be run again. It throws only once the beat has thrown.
  void check_cancelled() {
    const Clock::time_point now = Clock::now();
    if (std::this_thread::get_id() == owner_ && now >= next_beat_ && !is_stopped_) {
      next_beat_ = now + kBeat;
      try {
        beat_();
      } catch (...) {
        failure_ = std::current_exception();
        is_stopped_ = true;
      }
    }
    if (is_stopped_) throw Interrupted();
  }

  /// What the beat threw, if anything.
  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  static constexpr std::chrono::milliseconds kBeat{200};

  std::function<void()> beat_;
  Clock::time_point deadline_;
  Clock::time_point next_beat_ = Clock::now() + kBeat;
  std::thread::id owner_ = std::this_thread::get_id();
  std::atomic<bool> is_stopped_ = false;
  std::exception_ptr failure_;
};

}  // namespace bfs
