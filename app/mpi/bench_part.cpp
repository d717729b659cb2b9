// `bench run` on a graph that is split among the ranks.

#include <algorithm>

#include "base/parallel.hpp"
#include "base/stopwatch.hpp"
#include "bfs/error.hpp"
#include "graph/bench_graph.hpp"
#include "graph/graph_input.hpp"
#include "graph/search_check.hpp"
#include "mpi/joint_search.hpp"
#include "mpi/rank_team.hpp"
#include "search/key.hpp"

namespace bfs::app {
namespace {

/// The check of count_wrong_visits(), with one rank's visits at a time.
NodeId count_wrong_in_parts(const mpi::World& world, const mpi::GraphPart& part, NodeId source,
                            std::span<const Visit> visits) {
  std::vector<Key> least(visits.size(), kUnseen);
  Buffer<Visit> theirs;
  for (unsigned rank = 0; rank < world.size(); ++rank) {
    const NodeId first = part.ranges.starts[rank];
    theirs.resize(part.ranges.starts[rank + 1] - first);
    if (rank == world.rank()) std::ranges::copy(visits, theirs.begin());
    world.broadcast(std::as_writable_bytes(std::span(theirs)), rank);
    for_each_index(part.rows.node_count(), kNodesPerPiece, [&](NodeId v) {
      const std::span<const NodeId> row = part.rows.in()[v];
      for (auto u = std::ranges::lower_bound(row, first);
           u != row.end() && *u - first < theirs.size(); ++u) {
        least[v] = std::min(least[v], make_key(theirs[*u - first].depth, *u));
      }
    });
  }
  return static_cast<NodeId>(
      world.sum(parallel_sum(part.rows.node_count(), kNodesPerPiece, [&](NodeId v) {
        return follows_rule(visits[v], part.first + v, source, least[v]) ? 0U : 1U;
      })));
}

class BenchPart final : public BenchGraph {
 public:
  BenchPart(mpi::World& world, const std::string& name, const BenchRunArguments& arguments)
      : world_(world), part_(load(name, arguments)) {
    Stopwatch watch;
    search_ = std::make_unique<mpi::JointSearch>(world, part_, arguments.searcher);
    construction_ms += watch.lap_ms();
    size = {part_.all_nodes(), part_.all_arcs(world), part_.rows.directed()};
    info = search_->info();
    own_nodes = part_.rows.node_count();
    own_bytes = csr_bytes(part_.rows);
    ranks = world.size();
  }

  EdgeCount out_degree(NodeId v) override { return part_.out_degree(world_, v); }
  double search(NodeId source) override { return search_->search({.sources = {source}}); }
  std::vector<SearchPhase> phases() override { return search_->phases(); }

  CheckedSearch check(NodeId source, bool /*with_reference*/) override {
    const std::span<const Visit> visits = search_->visits();
    return {count_wrong_in_parts(world_, part_, source, visits) == 0, search_->level_sizes(),
            world_.sum(sum_where_reached(edge_ends_, visits)) / ends_per_edge_};
  }

 private:
  mpi::GraphPart load(const std::string& name, const BenchRunArguments& arguments) {
    const std::optional<GraphRecipe> named = recipe_named(name, arguments.recipe);
    if (!named || arguments.read.largest_component) {  // which read_part() refuses
      const auto [part, file] = mpi::read_part(world_, name, arguments.read);
      labels = file.labels;
      count_arcs(part);
      return part;
    }
    const EdgeRecipe recipe(*named);
    labels = NodeLabels(recipe.nodes());
    world_.agree();
    Stopwatch watch;
    Buffer<Edge> share = mpi::draw_share(world_, recipe);
    world_.agree();
    generation_ms = watch.lap_ms();
    mpi::GraphPart part = mpi::build_part(world_, recipe, std::move(share));
    world_.agree();
    construction_ms = watch.lap_ms();
    arguments.graph500 ? count_draws(part, mpi::draw_share(world_, recipe)) : count_arcs(part);
    return part;
  }

  void count_arcs(const mpi::GraphPart& part) {
    for (NodeId v = 0; v < part.rows.node_count(); ++v)
      edge_ends_.push_back(static_cast<NodeId>(part.rows.out()[v].size()));
    ends_per_edge_ = part.rows.directed() ? 1 : 2;
  }

  void count_draws(const mpi::GraphPart& part, std::span<const Edge> share) {
    edge_ends_.resize(part.rows.node_count());
    world_.deliver(
        share, [&](Edge edge) { return part.ranges.owner(edge.from); },
        [&](std::span<const Edge> edges) {
          for (const Edge edge : edges) ++edge_ends_[edge.from - part.first];
        });
  }

  mpi::World& world_;
  std::vector<NodeId> edge_ends_;  // that count at each own node
  unsigned ends_per_edge_ = 1;
  mpi::GraphPart part_;
  std::unique_ptr<mpi::JointSearch> search_;
};

}  // namespace

std::unique_ptr<BenchGraph> RankTeam::bench_graph(const std::string& name,
                                                  const BenchRunArguments& arguments) {
  if (arguments.reference) throw InputError("--reference needs the whole graph; use bfs bench run");
  return std::make_unique<BenchPart>(world_, name, arguments);
}

}  // namespace bfs::app
