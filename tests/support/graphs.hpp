#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bfs/graph.hpp"
#include "graph/generate.hpp"
#include "search/search_engine.hpp"

namespace bfs::test {

/// A graph as a user might give it: unsorted, with loops and repeats.
struct RawGraph {
  NodeId nodes = 0;
  std::vector<Edge> edges;
  bool directed = true;

  [[nodiscard]] Graph build() const;
};

/// By the seed: random, path, star, grid, disconnected, path into a dense core, or hubs in a chain;
/// directed or not, and with ids in order or shuffled.
RawGraph awkward_graph(std::uint32_t seed, NodeId most_nodes = 20'000);

RawGraph path_graph(NodeId nodes);

/// Checks one search against the sequential reference, which reads the raw edges.
void check_search(SearchEngine& engine, const RawGraph& graph, const Query& query);

/// Checks whole, limited, targeted, many-source and circuit searches, one after the other.
void check_searches(SearchEngine& engine, const RawGraph& graph, std::uint32_t seed);

inline constexpr std::array kFamilies{GraphKind::road, GraphKind::chip,   GraphKind::small_world,
                                      GraphKind::tree, GraphKind::social, GraphKind::web};

/// Checks searches of each family's model on 2^bits nodes, with the default settings.
void check_families(Device device, unsigned bits);

std::vector<NodeId> every_node(const Graph& graph);

bool same_rows(Rows a, Rows b);

}  // namespace bfs::test
