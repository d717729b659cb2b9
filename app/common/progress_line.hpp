#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <string>

namespace bfs::app {

/// One line on a terminal that rewrites itself, and is gone at the end. A short job shows none.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  [[nodiscard]] bool is_shown() const { return is_shown_; }
  [[nodiscard]] bool is_due() const { return is_terminal_ && Clock::now() >= next_; }

  void show(const std::string& text) {
    next_ = Clock::now() + kPause;
    is_shown_ = true;
    std::fprintf(stderr, "\r\033[K%s", text.c_str());
  }

  void clear() {
    if (is_shown_) std::fputs("\r\033[K", stderr);
    is_shown_ = false;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kPause{200};

  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  Clock::time_point next_ = Clock::now() + kPause;
  bool is_shown_ = false;
};

}  // namespace bfs::app
