#pragma once

#include <chrono>
#include <utility>

namespace bfs {

class Stopwatch {
 public:
  /// Milliseconds since the last lap, or since construction.
  double lap_ms() {
    const auto previous = std::exchange(start_, Clock::now());
    return std::chrono::duration<double, std::milli>(start_ - previous).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace bfs
