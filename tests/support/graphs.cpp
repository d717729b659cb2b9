#include "support/graphs.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "graph/search_check.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine(seed) {}
  NodeId below(std::size_t limit) { return static_cast<NodeId>(engine() % limit); }

  std::mt19937 engine;
};

void add_random_edges(RawGraph& graph, NodeId first, NodeId count, NodeId degree, Dice& dice) {
  for (NodeId i = 0; i < count * degree; ++i) {
    graph.edges.push_back({first + dice.below(count), first + dice.below(count)});
  }
}

void add_path(RawGraph& graph, NodeId last) {
  for (NodeId v = 0; v < last; ++v) graph.edges.push_back({v, v + 1});
}

void add_grid(RawGraph& graph, NodeId width, NodeId height, Dice& dice) {
  for (NodeId v = 0; v + width < std::min(graph.nodes, width * height); ++v) {
    if (dice.below(8) != 0) graph.edges.push_back({v, v + 1});
    if (dice.below(8) != 0) graph.edges.push_back({v, v + width});
  }
}

void add_hubs_in_a_chain(RawGraph& graph, Dice& dice) {
  const NodeId chain = std::min<NodeId>(graph.nodes - 1, 60);
  add_path(graph, chain);
  for (NodeId v = chain + 1; v < graph.nodes; ++v) {
    const NodeId hub = dice.below(3) * 20 + 19;
    graph.edges.push_back({hub, v});
    if (dice.below(2) == 0) graph.edges.push_back({v, hub + 1});
  }
}

}  // namespace

Graph RawGraph::build() const {
  const Graph graph = Graph::from_edges(nodes, edges);
  return directed ? graph : graph.undirected();
}

RawGraph path_graph(NodeId nodes) {
  RawGraph graph{.nodes = nodes, .edges = {}};
  add_path(graph, nodes - 1);
  return graph;
}

RawGraph awkward_graph(std::uint32_t seed, NodeId most_nodes) {
  Dice dice(seed);
  RawGraph graph{.nodes = 1 + dice.below(seed % 5 == 4 ? 70 : most_nodes), .edges = {}};
  graph.directed = dice.below(2) == 0;
  const NodeId n = graph.nodes;
  switch (seed % 7) {
    case 0:
      add_random_edges(graph, 0, n, 1 + dice.below(24), dice);
      break;
    case 1:
      add_path(graph, std::min<NodeId>(n - 1, trials(300)));
      break;
    case 2:
      for (NodeId v = 1; v < n; ++v) graph.edges.push_back(v % 3 == 0 ? Edge{v, 0} : Edge{0, v});
      break;
    case 3:
      add_grid(graph, std::min(trials(100), most_nodes / 30), trials(200), dice);
      break;
    case 4:
      add_random_edges(graph, 0, n / 2, 2, dice);
      add_random_edges(graph, n / 2, n / 4, 60, dice);
      break;
    case 5:
      add_path(graph, std::min<NodeId>(n - 1, 50));
      add_random_edges(graph, std::min<NodeId>(n - 1, 50), n - std::min<NodeId>(n - 1, 50), 9,
                       dice);
      break;
    default:
      add_hubs_in_a_chain(graph, dice);
      break;
  }
  for (std::size_t i = graph.edges.size() / 20; i > 0; --i) {
    const Edge edge = graph.edges[dice.below(graph.edges.size())];
    graph.edges.insert(graph.edges.end(), {edge, {edge.to, edge.to}});
  }
  std::ranges::shuffle(graph.edges, dice.engine);
  if (dice.below(2) == 0) {
    // Node 0 stays: the shapes start there.
    std::vector<NodeId> ids(n);
    std::iota(ids.begin(), ids.end(), 0);
    std::shuffle(ids.begin() + 1, ids.end(), dice.engine);
    for (Edge& edge : graph.edges) edge = {ids[edge.from], ids[edge.to]};
  }
  return graph;
}

void check_search(SearchEngine& engine, const RawGraph& graph, const Query& query) {
  std::vector<std::vector<NodeId>> rows(graph.nodes);
  for (const Edge edge : graph.edges) {
    rows[edge.from].push_back(edge.to);
    if (!graph.directed) rows[edge.to].push_back(edge.from);
  }
  std::vector<EdgeCount> offsets{0};
  std::vector<NodeId> neighbors;
  for (const std::vector<NodeId>& row : rows) {
    neighbors.insert(neighbors.end(), row.begin(), row.end());
    offsets.push_back(neighbors.size());
  }
  const ReferenceResult expected = reference_search({offsets, neighbors}, query);

  INFO(query.sources.size(), " sources, max depth ", query.max_depth, ", target ", query.target,
       ", ", query.gates.size(), " gates");
  engine.search(query);
  CHECK(std::ranges::equal(engine.visits(), expected.visits));
  CHECK((engine.level_sizes() == level_sizes(expected.visits)));
  CHECK(std::ranges::equal(engine.outputs(), expected.outputs));
}

void check_searches(SearchEngine& engine, const RawGraph& graph, std::uint32_t seed) {
  Dice dice(seed);
  const auto any_node = [&] { return dice.below(graph.nodes); };
  check_search(engine, graph, {.sources = {0}});
  check_search(engine, graph, {.sources = {0}, .max_depth = dice.below(seed % 2 == 0 ? 4 : 40)});
  check_search(engine, graph, {.sources = {0}, .target = any_node()});

  // Mostly XOR and XNOR, whose outputs depend on the whole path.
  std::vector<Node> gates(graph.nodes);
  for (Node& node : gates) {
    node = {.visited = dice.below(30) == 0,
            .gate = static_cast<Gate>(dice.below(10) == 0 ? dice.below(4) : 4 + dice.below(2)),
            .input = dice.below(2) == 1};
  }
  std::vector<NodeId> sources{0, any_node(), 0};
  for (const NodeId source : sources) {
    gates[source].visited = true;
    gates[source].output = static_cast<std::int8_t>(dice.below(2));
  }
  check_search(engine, graph, {.sources = sources, .gates = gates});
  check_search(engine, graph, {.sources = {0}, .target = any_node(), .gates = gates});

  sources.resize(seed % 3 == 0 ? graph.nodes : dice.below(4));
  std::ranges::generate(sources, any_node);
  check_search(engine, graph, {.sources = sources});
}

void check_families(Device device, unsigned bits) {
  for (const GraphKind kind : kFamilies) {
    CAPTURE(static_cast<int>(kind));
    const Graph graph = generate_graph({kind, bits});
    Searcher searcher(graph, {.device = device});
    for (const NodeId source : benchmark_sources(graph, 2)) {
      const Query query{.sources = {source}};
      searcher.search(query);
      CHECK(std::ranges::equal(searcher.visits(), reference_search(graph.out(), query).visits));
    }
  }
}

std::vector<NodeId> every_node(const Graph& graph) {
  std::vector<NodeId> nodes(graph.node_count());
  std::iota(nodes.begin(), nodes.end(), 0);
  return nodes;
}

bool same_rows(Rows a, Rows b) {
  return std::ranges::equal(a.offsets, b.offsets) && std::ranges::equal(a.neighbors, b.neighbors);
}

}  // namespace bfs::test
