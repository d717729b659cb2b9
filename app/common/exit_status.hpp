#pragma once

#include <stdexcept>

namespace bfs::app {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitCheckFailed = 1;
inline constexpr int kExitBadUsage = 2;
inline constexpr int kExitGpuFailure = 3;

/// The command ran, and its answer is no.
class CheckFailed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace bfs::app
