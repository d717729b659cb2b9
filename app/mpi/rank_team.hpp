#pragma once

#include "graph/team.hpp"
#include "mpi/world.hpp"

namespace bfs::app {

class RankTeam final : public Team {
 public:
  explicit RankTeam(mpi::World& world) : world_(world) {}

  [[nodiscard]] unsigned size() const override { return world_.size(); }
  [[nodiscard]] bool leads() const override { return world_.leads(); }
  void take_card(Device device, const GpuOptions& gpu) override;

  void run(const RunArguments& arguments) override;
  void generate(const GenerateArguments& arguments) override;
  std::unique_ptr<BenchGraph> bench_graph(const std::string& name,
                                          const BenchRunArguments& arguments) override;
  std::unique_ptr<BatchQueries> share(const Graph& graph, const BatchOptions& options) override;

 private:
  mpi::World& world_;
};

}  // namespace bfs::app
