#pragma once

#include <string>

#include "bfs/graph_file.hpp"

namespace bfs::test {

/// Reads `contents` from a file called `name`.
GraphFile read_as(const std::string& name, const std::string& contents,
                  const ReadOptions& options = {});

/// The graph in its own ids and node order: "a>b a>c b c" has two arcs, and two nodes with none.
std::string spell(const GraphFile& file);

std::string gzipped(const std::string& contents);

}  // namespace bfs::test
