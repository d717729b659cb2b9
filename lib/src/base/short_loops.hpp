#pragma once

#include <algorithm>
#include <chrono>

#include "base/parallel.hpp"

namespace bfs {

/// For a long series of loops of microseconds, each cut into equal shares. A helper that loses its
/// core in the middle of a share holds the caller up for milliseconds. So this keeps an account of
/// the time that threads gain and lose, and advises against them for a while when it is overdrawn.
class ShortLoops {
 public:
  [[nodiscard]] bool threads_pay() const { return Clock::now() >= alone_until_; }

  template <class Work>
  void run(unsigned workers, const Work& work) {
    if (workers == 1) {
      work(0U);
      return;
    }
    const Clock::time_point start = Clock::now();
    Clock::time_point own_end = start;
    in_parallel(workers, [&](unsigned worker) {
      work(worker);
      if (worker == 0) own_end = Clock::now();
    });
    const Clock::time_point end = Clock::now();
    // Alone, a share is about a third faster, since it needs no atomics and shares no cache line.
    balance_ += (own_end - start) * workers * 2 / 3 - (end - start);
    balance_ = std::min<Clock::duration>(balance_, kCreditOfHelper * (workers - 1));
    if (balance_ > -kOverdraft) return;
    alone_until_ = end + std::min<Clock::duration>(-balance_ * kPenalty, kLongestPause);
    balance_ = {};
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::microseconds kOverdraft{300};
  static constexpr std::chrono::milliseconds kCreditOfHelper{1};
  static constexpr std::chrono::milliseconds kLongestPause{200};
  static constexpr int kPenalty = 16;  // so trying again costs a sixteenth of the time at most

  Clock::duration balance_{};
  Clock::time_point alone_until_;
};

}  // namespace bfs
