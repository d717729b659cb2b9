#pragma once

#include "graph/team.hpp"
#include "mpi/parts.hpp"
#include "search/search_engine.hpp"

namespace bfs::app {

class RankTeam final : public Team {
 public:
  explicit RankTeam(mpi::World& world) : Team(world), world_(world) {}

  void take_card(Device device, const GpuOptions& gpu) const override {
    if (device != Device::cpu && gpu.index == kCurrentGpu)
      mpi::take_card_in_turn(world_.host_rank());
  }

  [[nodiscard]] GraphFile read(const std::string& path, const ReadOptions& options) const override {
    return mpi::read_part(world_, path, options);
  }

  [[nodiscard]] Graph generate(const GraphRecipe& recipe, Device /*device*/,
                               const GpuOptions& /*gpu*/) const override {
    const EdgeRecipe edges(recipe);
    Buffer<Edge> drawn = draw_edges(edges, world_.rank(), world_.size());
    return build(edges, drawn);
  }

  [[nodiscard]] Graph build(const EdgeRecipe& recipe, Buffer<Edge>& share) const override {
    return mpi::build_part(world_, recipe, share);
  }

  [[nodiscard]] std::vector<NodeId> count_starts(const GraphPart& part,
                                                 std::span<const Edge> share) const override {
    std::vector<NodeId> counts(part.rows.node_count());
    world_.deliver(
        share, [&](Edge edge) { return part.ranges.owner(edge.from); },
        [&](std::span<const Edge> edges) {
          for (const Edge edge : edges) ++counts[edge.from - part.first];
        });
    return counts;
  }

  [[nodiscard]] Searcher searcher(const GraphPart& part,
                                  const SearcherOptions& options) const override {
    return mpi::joint_searcher(world_, part, options);
  }

  [[nodiscard]] std::uint64_t exchanged_bytes(const Searcher& searcher) const override {
    std::uint64_t bytes = 0;
    for (const SearchPhase& phase : SearchEngine::of(searcher).phases())
      bytes += phase.exchanged_bytes;
    return bytes;
  }

  [[nodiscard]] std::vector<NodeId> nearest_sources(const GraphPart& part,
                                                    std::span<const Visit> visits) const override {
    return mpi::nearest_sources(world_, part, visits);
  }

  [[nodiscard]] std::unique_ptr<BatchQueries> share(const Graph& graph,
                                                    const BatchOptions& options) const override;

 private:
  mpi::World& world_;
};

}  // namespace bfs::app
