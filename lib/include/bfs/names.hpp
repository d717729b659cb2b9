#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "bfs/graph.hpp"

namespace bfs {

/// Gives the names at the two ends of an edge. Several threads call it at once.
using NamedEnds = std::function<std::array<std::string_view, 2>(std::size_t edge)>;

/// Fills the edges with node numbers, as a file of those names would have them: in order of first
/// appearance. Returns each node's name, as `ends` gave it.
std::vector<std::string_view> number_names(const NamedEnds& ends, std::span<Edge> edges);

}  // namespace bfs
