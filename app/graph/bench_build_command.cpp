// bfs bench build: times building a graph from edge arrays on the GPU, and checks it.

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "common/exit_status.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "graph/commands.hpp"
#include "graph/graph_input.hpp"
#include "graph/timed_build.hpp"

namespace bfs::app {
namespace {

struct BenchBuildArguments {
  std::string graph = "kron:24";
  GraphRecipe recipe;
  unsigned runs = 5;
};

void bench_build(const BenchBuildArguments& arguments) {
  const std::optional<GraphRecipe> recipe = recipe_named(arguments.graph, arguments.recipe);
  if (!recipe) throw InputError(arguments.graph + ": expected KIND:SIZE, such as kron:22");
  const cuda::Context gpu;
  const EdgeRecipe edges(*recipe);
  const TimedBuild built = time_build(gpu, edges, arguments.runs);
  const Graph expected = generate_graph(*recipe);
  for (const auto rows : {&Graph::out, &Graph::in}) {
    const Rows& ours = (built.graph.*rows)();
    const Rows& theirs = (expected.*rows)();
    if (!std::ranges::equal(ours.offsets, theirs.offsets) ||
        !std::ranges::equal(ours.neighbors, theirs.neighbors)) {
      throw CheckFailed("the graph is not the one that the CPU builds");
    }
  }
  const Spread ms = spread_of(built.ms);
  fmt::print("{}: {} edges become {} arcs\n  {}: median {} ({} to {}); equal to the CPU's graph\n",
             arguments.graph, edges.draws(), expected.arc_count(), gpu.card().name,
             format_time(ms.median), format_time(ms.lowest), format_time(ms.highest));
}

}  // namespace

void add_bench_build_command(CLI::App& bench) {
  const auto arguments = std::make_shared<BenchBuildArguments>();
  CLI::App& command = *bench.add_subcommand("build", "Time building a graph on the GPU");
  command.add_option("GRAPH", arguments->graph, "KIND:SIZE (default: kron:24)")->type_name("");
  add_recipe_options(command, arguments->recipe);
  add_number(command, "--runs", arguments->runs, 1, kMostRuns, "Timed builds (default: 5)");
  add_gpu_option(command);
  command.footer("Example:\n  bfs bench build uniform:22 --directed");
  command.callback([arguments] { bench_build(*arguments); });
}

}  // namespace bfs::app
