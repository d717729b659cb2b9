#include "bfs/graph.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>
#include <set>

#include "base/threads.hpp"
#include "bfs/error.hpp"
#include "graph/csr.hpp"
#include "graph/generate.hpp"
#include "support/graphs.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

using Arcs = std::vector<std::pair<NodeId, NodeId>>;

Arcs arcs_of(Rows rows) {
  Arcs arcs;
  for (NodeId u = 0; u + 1 < rows.offsets.size(); ++u) {
    for (const NodeId v : rows[u]) arcs.emplace_back(u, v);
  }
  return arcs;
}

Arcs sorted_arcs(const RawGraph& raw, bool turned) {
  std::set<std::pair<NodeId, NodeId>> arcs;
  for (const auto [from, to] : raw.edges) {
    if (from == to) continue;
    if (!turned || !raw.directed) arcs.emplace(from, to);
    if (turned || !raw.directed) arcs.emplace(to, from);
  }
  return {arcs.begin(), arcs.end()};
}

TEST_CASE("a graph's rows are its distinct arcs, sorted, in both directions") {
  for (unsigned seed = 0; seed < 10; ++seed) {
    CAPTURE(seed);
    const RawGraph raw = awkward_graph(seed);
    const Graph graph = raw.build();
    CHECK(graph.directed() == raw.directed);
    CHECK((arcs_of(graph.out()) == sorted_arcs(raw, false)));
    CHECK((arcs_of(graph.in()) == sorted_arcs(raw, true)));
    CHECK(same_rows(graph.reversed().out(), graph.in()));
    CHECK(same_rows(Graph::from_rows(graph.out()).in(), graph.in()));
  }
}

TEST_CASE("rows of every length are sorted, whatever the width of their ids") {
  std::mt19937 random(1);
  for (const NodeId limit : {200U, 60'000U, 1U << 24, kMaxNodes}) {
    CAPTURE(limit);
    Csr csr{{0}, {}};
    Arcs expected;
    for (NodeId v = 0; v < 200; ++v) {
      std::set<NodeId> distinct;
      for (NodeId i = 0; i < v; ++i) {
        csr.neighbors.push_back(static_cast<NodeId>(random() % limit));
        if (csr.neighbors.back() != v) distinct.insert(csr.neighbors.back());
      }
      csr.offsets.push_back(csr.neighbors.size());
      for (const NodeId neighbor : distinct) expected.emplace_back(v, neighbor);
    }
    Dropped dropped;
    CHECK((arcs_of(simplify(csr, dropped).rows()) == expected));
    CHECK(dropped.loops + dropped.repeats == csr.neighbors.size() - expected.size());
  }
}

TEST_CASE("loops and repeats are counted as they are dropped") {
  const std::vector<Edge> edges{{0, 1}, {1, 1}, {0, 1}, {1, 0}, {1, 1}, {0, 1}, {0, 1}};
  Dropped dropped;
  CHECK(build_graph(group_by_source(2, {edges}), dropped).arc_count() == 2);
  CHECK(dropped.loops == 2);
  CHECK(dropped.repeats == 3);
}

TEST_CASE("an empty graph is valid, and an edge out of range is not") {
  CHECK(Graph::from_edges(0, {}).undirected().node_count() == 0);
  CHECK_THROWS_AS(Graph::from_edges(2, std::vector<Edge>{{0, 2}}), InputError);
  CHECK_THROWS_AS(Graph::from_rows({}), InputError);
}

TEST_CASE("models have their family's shape") {
  constexpr unsigned kBits = 14;
  constexpr NodeId kNodes = 1 << kBits;
  const auto mean_degree = [](const Graph& graph) {
    return static_cast<double>(graph.arc_count()) / graph.node_count();
  };
  const auto share_of_arcs = [](const Graph& graph, auto holds) {
    double count = 0;
    for (NodeId v = 0; v < kNodes; ++v) {
      for (const NodeId w : graph.out()[v]) count += holds(v, w) ? 1 : 0;
    }
    return count / static_cast<double>(graph.arc_count());
  };

  const Graph road = generate_graph({GraphKind::road, kBits});
  CHECK(mean_degree(road) == doctest::Approx(2.4).epsilon(0.02));
  const auto place = [](NodeId v) {
    std::array<int, 2> xy{};
    for (unsigned bit = 0; bit < kBits; ++bit)
      xy[bit % 2] |= static_cast<int>(v >> bit & 1) << bit / 2;
    return xy;
  };
  CHECK(share_of_arcs(road, [&](NodeId v, NodeId w) {
          return std::abs(place(v)[0] - place(w)[0]) + std::abs(place(v)[1] - place(w)[1]) == 1;
        }) == 1);

  const Graph chip = generate_graph({GraphKind::chip, kBits});
  CHECK(static_cast<double>(chip.out()[4096].size()) == doctest::Approx(400).epsilon(0.15));

  const Graph ring = generate_graph({GraphKind::small_world, kBits});
  const double far =
      share_of_arcs(ring, [](NodeId v, NodeId w) { return (w - v + 4) % kNodes > 8; });
  CHECK(far * 500 == doctest::Approx(1).epsilon(0.15));

  const Graph tree = generate_graph({.kind = GraphKind::tree, .size = kBits, .directed = true});
  CHECK(tree.arc_count() == kNodes - 1);
  CHECK(share_of_arcs(tree,
                      [&](NodeId v, NodeId w) { return v < w && tree.in()[w].size() == 1; }) == 1);

  const Graph social = generate_graph({GraphKind::social, kBits});
  CHECK(share_of_arcs(social, [](NodeId v, NodeId w) { return v / 512 == w / 512; }) ==
        doctest::Approx(0.7).epsilon(0.03));

  const Graph web = generate_graph({GraphKind::web, kBits});
  CHECK(static_cast<double>(web.out()[0].size()) > 5 * mean_degree(web));

  for (const GraphKind kind : kFamilies) CHECK(generate_graph({kind, 1}).node_count() == 2);
}

TEST_CASE("generated graphs have their kind's shape") {
  const Graph mesh = generate_graph({.kind = GraphKind::mesh, .size = 5});
  CHECK(mesh.node_count() == 125);
  CHECK(mesh.arc_count() == 2 * 3 * 4 * 25);
  CHECK(std::ranges::equal(mesh.out()[31], std::vector<NodeId>{6, 26, 30, 32, 36, 56}));

  const Graph shuffled = generate_graph({.kind = GraphKind::mesh, .size = 5, .shuffled = true});
  CHECK(shuffled.arc_count() == mesh.arc_count());
  CHECK_FALSE(same_rows(shuffled.out(), mesh.out()));
  CHECK(generate_graph({.kind = GraphKind::star, .size = 4}).out()[0].size() == 15);
  const Graph lollipop = generate_graph({.kind = GraphKind::lollipop, .size = 10});
  CHECK(std::ranges::equal(lollipop.out()[1026], std::vector<NodeId>{1025, 1027}));

  // An edge needs two open cells.
  const Graph maze = generate_graph({.kind = GraphKind::maze, .size = 200});
  CHECK(static_cast<double>(maze.arc_count()) ==
        doctest::Approx(4 * 200 * 199 * 0.8 * 0.8).epsilon(0.02));

  const auto widest = [](GraphKind kind) {
    const Graph graph = generate_graph({.kind = kind, .size = 12});
    std::size_t degree = 0;
    for (NodeId v = 0; v < 4096; ++v) degree = std::max(degree, graph.out()[v].size());
    return degree;
  };
  CHECK(widest(GraphKind::uniform) < 70);
  CHECK(widest(GraphKind::kron) > 1000);
  CHECK_THROWS_AS(generate_graph({.kind = GraphKind::mesh, .size = 2000}), InputError);
  CHECK_THROWS_AS(generate_graph({.kind = GraphKind::kron, .size = 64}), InputError);
}

TEST_CASE("the seed decides a generated graph, and the thread count does not") {
  const auto generate = [](std::uint32_t seed, unsigned threads) {
    const ThreadScope scope(threads);
    return generate_graph({.kind = GraphKind::uniform, .size = 17, .seed = seed});
  };
  const Graph graph = generate(5, 3);
  CHECK(same_rows(graph.out(), generate(5, 1).out()));
  CHECK_FALSE(same_rows(graph.out(), generate(6, 2).out()));
}

}  // namespace
}  // namespace bfs::test
