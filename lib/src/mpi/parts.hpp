// What ranks do in a way of their own with a graph that is split among them.

#pragma once

#include "bfs/graph_file.hpp"
#include "graph/edge_recipe.hpp"
#include "graph/graph_part.hpp"
#include "mpi/world.hpp"

namespace bfs::mpi {

/// This rank's rows of an .sg file, and the labels of all nodes. Throws InputError.
GraphFile read_part(const World& world, const std::string& path, const ReadOptions& options);

/// Sends each rank's share of the drawn edges to their owners, which makes this rank's rows of
/// generate_graph(). It frees the share.
Graph build_part(const World& world, const EdgeRecipe& recipe, Buffer<Edge>& share);

/// Every rank must give it the same queries, without gates. Its visits are those of this rank's
/// nodes, and its phases are the levels, with the bytes that all ranks received in each.
Searcher joint_searcher(World& world, const GraphPart& part, const SearcherOptions& options);

/// bfs::nearest_sources() of this rank's nodes.
std::vector<NodeId> nearest_sources(const World& world, const GraphPart& part,
                                    std::span<const Visit> visits);

/// Makes the card of this turn the current one, if there is any.
void take_card_in_turn(unsigned turn);

}  // namespace bfs::mpi
