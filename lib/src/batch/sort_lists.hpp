#pragma once

#include <span>

#include "bfs/batch.hpp"

namespace bfs {

/// Sorts each list by node, on all threads. List i is entries[starts[i] .. starts[i + 1]).
void sort_lists(std::span<Distance> entries, std::span<const EdgeCount> starts);

}  // namespace bfs
