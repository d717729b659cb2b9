#pragma once

#include <cstdint>

#include "io/graph/edge_list_layout.hpp"
#include "io/graph/text_graph.hpp"

namespace bfs::io {

/// Almost any text is a valid edge list, so this warns of what looks like a misreading.
void add_doubts(TextGraph& graph, const EdgeListLayout& layout, std::uint64_t comments_like_names);

}  // namespace bfs::io
