#include "lab/compare.hpp"

#include <algorithm>

namespace bfs::app {

std::vector<CountDifference> differing_counts(std::vector<std::int64_t> a,
                                              std::vector<std::int64_t> b) {
  std::ranges::sort(a);
  std::ranges::sort(b);
  std::vector<CountDifference> differences;
  std::size_t i = 0;
  std::size_t j = 0;
  while (i < a.size() || j < b.size()) {
    const bool a_is_lower = j == b.size() || (i < a.size() && a[i] < b[j]);
    CountDifference counts{.value = a_is_lower ? a[i] : b[j], .in_a = 0, .in_b = 0};
    for (; i < a.size() && a[i] == counts.value; ++i) ++counts.in_a;
    for (; j < b.size() && b[j] == counts.value; ++j) ++counts.in_b;
    if (counts.in_a != counts.in_b) differences.push_back(counts);
  }
  return differences;
}

bool same_next_level(const StepResult& a, const StepResult& b) {
  // Counting beats sorting here: benchmarks compare levels of ten million nodes many times.
  std::vector<std::int32_t> balance(a.outputs.size());
  const auto count = [&](const std::vector<NodeId>& level, int change) {
    return std::ranges::all_of(level, [&](NodeId v) {
      if (v < balance.size()) balance[v] += change;
      return v < balance.size();
    });
  };
  return count(a.next_level, 1) && count(b.next_level, -1) &&
         std::ranges::all_of(balance, [](std::int32_t left) { return left == 0; });
}

}  // namespace bfs::app
