// Summarizes and writes a search whose results are spread over the ranks.

#pragma once

#include "bfs/search.hpp"
#include "mpi/graph_part.hpp"

namespace bfs::mpi {

/// On every rank: from a source to `target`; empty if it was not reached.
std::vector<NodeId> path_to(const World& world, const GraphPart& part,
                            std::span<const Visit> visits, NodeId target);

/// The table of io::write_visits, through the leader, which alone has a `file`, and commits it.
void write_visits(const World& world, const PartOfFile& graph, std::span<const Visit> visits,
                  bool with_nearest_sources, OutputFile* file);

}  // namespace bfs::mpi
