#include "bfs/subgraph.hpp"

#include <algorithm>
#include <random>

#include "base/threads.hpp"
#include "bfs/error.hpp"
#include "support/files.hpp"
#include "support/graphs.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

TEST_CASE("a subgraph has the edges whose two ends are among its nodes") {
  for (unsigned seed = 0; seed < 14; ++seed) {
    const RawGraph raw = awkward_graph(seed, 5000);
    std::mt19937 random(seed);
    std::vector<NodeId> nodes;
    std::vector<NodeId> number(raw.nodes, kNoNode);
    for (NodeId v = 0; v < raw.nodes; ++v) {
      if (random() % 3 == 0) continue;
      number[v] = static_cast<NodeId>(nodes.size());
      nodes.push_back(v);
    }
    RawGraph kept{static_cast<NodeId>(nodes.size()), {}, raw.directed};
    for (const auto [from, to] : raw.edges) {
      if (number[from] != kNoNode && number[to] != kNoNode)
        kept.edges.push_back({number[from], number[to]});
    }
    const Graph found = subgraph(raw.build(), nodes);
    const Graph expected = kept.build();
    CHECK(found.directed() == expected.directed());
    CHECK(same_rows(found.out(), expected.out()));
    CHECK(same_rows(found.in(), expected.in()));
  }
}

TEST_CASE("the arcs of many subgraphs are those of each alone") {
  const ThreadScope threads(4);
  for (unsigned seed = 0; seed < 14; ++seed) {
    const Graph graph = awkward_graph(seed, 3000).build();
    std::mt19937 random(seed);
    std::vector<EdgeCount> offsets{0, 0};
    std::vector<NodeId> nodes;
    for (const unsigned one_in : {1U, 400U, 2U, 900U, 9U}) {  // node 0 is the hub, if there is one
      for (NodeId v = 0; v < graph.node_count(); ++v) {
        if (v == 0 || random() % one_in == 0) nodes.push_back(v);
      }
      offsets.push_back(nodes.size());
    }
    const Rows sets{offsets, nodes};
    const std::vector<std::vector<Edge>> arcs = subgraph_arcs(graph, sets);
    REQUIRE(arcs.size() == offsets.size() - 1);
    for (NodeId i = 0; i < arcs.size(); ++i) {
      const Graph expected = subgraph(graph, sets[i]);
      CHECK(arcs[i].size() == expected.arc_count());
      CHECK(same_rows(Graph::from_edges(expected.node_count(), arcs[i]).out(), expected.out()));
    }
  }
}

TEST_CASE("a subgraph's nodes must ascend and exist") {
  const Graph graph = path_graph(4).build();
  for (const std::vector<NodeId>& nodes : {std::vector<NodeId>{2, 1}, {1, 1}, {1, 4}}) {
    CHECK_THROWS_AS(subgraph(graph, nodes), InputError);
    CHECK_THROWS_AS(subgraph_arcs(graph, {std::vector<EdgeCount>{0, 2}, nodes}), InputError);
  }
  CHECK_THROWS_AS(subgraph_arcs(graph, {std::vector<EdgeCount>{0, 2}, {}}), InputError);
  CHECK(subgraph(graph, {}).node_count() == 0);
}

TEST_CASE("a subgraph keeps ids of every kind") {
  Scratch folder;
  for (const char* text : {"5 6\n6 7\n", "5 60\n60 700\n", "-5 6\n6 70000000000\n", "x b\nb c\n"}) {
    const NodeLabels labels = read_graph(folder.write("edges.txt", text)).labels;
    const NodeLabels kept = subgraph(labels, std::vector<NodeId>{0, 2});
    REQUIRE(kept.size() == 2);
    CHECK(kept.find(labels[0]) == 0);
    CHECK(kept.find(labels[1]) == kNoNode);
    CHECK(kept[1] == labels[2]);
  }
}

TEST_CASE("the largest component is the first of the largest sets that searches reach") {
  const ThreadScope threads(4);
  for (unsigned seed = 0; seed < 28; ++seed) {
    RawGraph raw = awkward_graph(seed);
    raw.edges.resize(raw.edges.size() / (1 + seed % 3));
    const Graph graph = raw.build();
    const Graph both_ways = graph.undirected();
    std::vector<bool> is_seen(raw.nodes);
    std::vector<NodeId> expected;
    for (NodeId first = 0; first < raw.nodes; ++first) {
      if (is_seen[first]) continue;
      is_seen[first] = true;
      std::vector<NodeId> queue{first};
      for (std::size_t i = 0; i < queue.size(); ++i) {
        for (const NodeId v : both_ways.out()[queue[i]]) {
          if (!is_seen[v]) queue.push_back(v);
          is_seen[v] = true;
        }
      }
      if (queue.size() > expected.size()) expected = queue;
    }
    std::ranges::sort(expected);
    CHECK(largest_component(graph) == expected);
  }
  CHECK(largest_component(Graph::from_edges(0, {})).empty());
}

}  // namespace
}  // namespace bfs::test
