// `run` and `generate` on a graph that is split among the ranks.

#include "mpi/rank_team.hpp"

#include "base/stopwatch.hpp"
#include "base/threads.hpp"
#include "common/gpu.hpp"
#include "graph/commands.hpp"
#include "graph/graph_input.hpp"
#include "graph/run_arguments.hpp"
#include "graph/run_device.hpp"
#include "graph/run_summary.hpp"
#include "io/graph/formats.hpp"
#include "io/graph/ids_file.hpp"
#include "mpi/joint_search.hpp"
#include "mpi/results.hpp"

namespace bfs::app {

void RankTeam::take_card(Device device, const GpuOptions& gpu) {
  if (device == Device::cpu || gpu.index != kCurrentGpu) return;
  mpi::take_card_in_turn(world_.host_rank());
}

void RankTeam::run(const RunArguments& arguments) {
  if (!arguments.circuit.empty())
    throw InputError("a circuit cannot be split among ranks; use bfs run");
  require_no_stdin({arguments.sources.file.value_or("")});
  std::optional<OutputFile> output;
  if (leads()) arguments.open_output(output);
  world_.agree();

  Stopwatch watch;
  mpi::PartOfFile graph = mpi::read_part(world_, arguments.path, arguments.read);
  mpi::GraphPart& part = graph.part;
  if (arguments.reverse) part.rows = part.rows.reversed();
  const double read_ms = watch.lap_ms();

  Query query = arguments.query(graph.file.labels);
  if (!arguments.sources.are_given() && part.all_nodes() > 0)
    query.sources = {part.widest_node(world_)};
  const RunDevice weighed = weigh_devices(part.rows.node_count(), part.rows.arc_count(),
                                          part.rows.directed(), thread_count());
  const SearcherOptions options = weighed.applied_to(arguments.searcher);
  take_card(options.device, options.gpu);
  mpi::JointSearch search(world_, part, options);
  note_fallback(search.info().fallback_reason);

  RunSummary summary{
      .arguments = arguments,
      .file = graph.file,
      .size = {part.all_nodes(), part.all_arcs(world_), part.rows.directed()},
      .query = query,
      .searcher = search.info(),
      .device_reason = weighed.explain(arguments.searcher.device, search.info().device),
      .read_ms = read_ms};
  summary.search_ms = search.search(query);
  watch.lap_ms();
  const std::span<const Visit> visits = search.visits();
  summary.download_ms = watch.lap_ms();
  summary.level_sizes = search.level_sizes();
  summary.ranks = {size(), search.gpu_ranks(), 0};
  for (const SearchPhase& phase : search.phases()) summary.ranks.bytes += phase.exchanged_bytes;
  if (query.target != kNoNode) summary.route = mpi::path_to(world_, part, visits, query.target);
  if (arguments.output) {
    watch.lap_ms();
    mpi::write_visits(world_, graph, visits, arguments.nearest_source, output ? &*output : nullptr);
    summary.write_ms = watch.lap_ms();
  }
  summary.report(output && output->is_standard_output());
}

void RankTeam::generate(const GenerateArguments& arguments) {
  const bool is_named = arguments.format == GraphFormat::automatic;
  if ((is_named ? io::format_of_name(arguments.output) : arguments.format) !=
      GraphFormat::serialized) {
    throw OutputError(arguments.output + ": ranks write only .sg files; convert one afterwards");
  }
  std::optional<OutputFile> output;
  if (leads()) output.emplace(arguments.output);
  world_.agree();
  const EdgeRecipe recipe(arguments.recipe);
  const mpi::GraphPart part = mpi::build_part(world_, recipe, mpi::draw_share(world_, recipe));
  const EdgeCount arcs = part.all_arcs(world_);
  mpi::write_parts(world_, part, output ? &*output : nullptr);
  if (!output) return;
  output->commit();
  if (!output->is_stream()) io::remove_ids_of(arguments.output);
  report_written(arguments.output, part.all_nodes(), arcs, false);
}

}  // namespace bfs::app
