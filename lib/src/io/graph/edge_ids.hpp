// Turns an edge list's own ids into the nodes 0, 1, 2, ...

#pragma once

#include <cstdint>
#include <vector>

#include "io/graph/name_table.hpp"
#include "io/graph/text_graph.hpp"

namespace bfs::io {

/// Where the first id of a part's `edge`-th edge comes among all ids of the file.
inline std::uint64_t position_of(const EdgePart& part, std::size_t edge) {
  return 2 * (part.first_line + edge);
}

/// Moves a part's integer ids into the table, unless they are there.
void absorb(EdgePart& part, NameTable& names);

/// Renumbers the parts so that integers ascend, or names are in order of first appearance, and
/// returns the ids. With `as_names`, ids are names even if all of them spell integers.
NodeLabels assign_nodes(std::vector<EdgePart>& parts, NameTable& names, bool as_names);

}  // namespace bfs::io
