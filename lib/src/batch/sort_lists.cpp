#include "batch/sort_lists.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace bfs {

void sort_lists(std::span<Distance> entries, std::span<const EdgeCount> starts) {
  const auto scope = ThreadScope::for_job(entries.size());
  const std::size_t lists = starts.size() - 1;
  for_each_index(lists, lists / (8 * thread_count()) + 1, [&](std::size_t i) {
    std::ranges::sort(entries.subspan(starts[i], starts[i + 1] - starts[i]), {}, &Distance::node);
  });
}

}  // namespace bfs
