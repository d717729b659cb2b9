#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bfs/step.hpp"

namespace bfs::app {

/// The positions, up to the shorter length, at which two lists differ.
template <class T>
std::vector<std::size_t> differing_positions(const std::vector<T>& a, const std::vector<T>& b) {
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < a.size() && i < b.size(); ++i) {
    if (a[i] != b[i]) positions.push_back(i);
  }
  return positions;
}

struct CountDifference {
  std::int64_t value;
  std::size_t in_a;
  std::size_t in_b;

  friend bool operator==(const CountDifference&, const CountDifference&) = default;
};

/// The values, ascending, that the lists hold a different number of times.
std::vector<CountDifference> differing_counts(std::vector<std::int64_t> a,
                                              std::vector<std::int64_t> b);

/// Whether the next levels hold the same nodes, in any order.
bool same_next_level(const StepResult& a, const StepResult& b);

}  // namespace bfs::app
