#include "lab/lab_runs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "common/exit_status.hpp"
#include "common/printing.hpp"
#include "lab/compare.hpp"
#include "lab/lab_arguments.hpp"
#include "lab/lab_files.hpp"
#include "lab/sampling.hpp"
#include "lab/subprocess.hpp"

namespace bfs::app {
namespace {

void require_sequential(const LabRun& run, const StepResult& result, const StepResult& expected) {
  if (result.outputs == expected.outputs && same_next_level(expected, result)) return;
  throw CheckFailed(
      fmt::format("{} did not give the sequential result", fmt::join(run.command_line(), " ")));
}

/// How many of block queuing's finds do not fit their block's queue, if each node is found by its
/// earliest parent.
EdgeCount overflowing_finds(const Circuit& circuit, LaunchShape shape) {
  std::vector<bool> found(circuit.nodes.size());
  std::map<std::size_t, EdgeCount> finds_by_block;
  EdgeCount overflowing = 0;
  for (std::size_t i = 0; i < circuit.frontier.size(); ++i) {
    EdgeCount& finds = finds_by_block[i / shape.block_size % shape.blocks];
    const NodeId parent = circuit.frontier[i];
    for (EdgeCount e = circuit.offsets[parent]; e < circuit.offsets[parent + 1]; ++e) {
      const NodeId v = circuit.neighbors[e];
      if (circuit.nodes[v].visited || found[v]) continue;
      found[v] = true;
      overflowing += ++finds > shape.queue_capacity ? 1 : 0;
    }
  }
  return overflowing;
}

StepResult read_step_result(const LabPaths& paths) {
  StepResult result;
  for (const std::int64_t output : read_lab_column(paths.outputs))
    result.outputs.push_back(static_cast<std::int8_t>(output));
  for (const std::int64_t node : read_lab_column(paths.next_level))
    result.next_level.push_back(static_cast<NodeId>(node));
  return result;
}

}  // namespace

std::vector<std::string> LabRun::command_line() const {
  std::vector<std::string> words{own_program(), command};
  if (strategy == Strategy::fastest) words.emplace_back("--device=gpu");
  if (strategy != Strategy::sequential) {
    words.push_back(fmt::format("--gpu={}", cuda::Context().card().index));
  }
  if (shape.blocks != 0) words.push_back(fmt::format("--blocks={}", shape.blocks));
  if (shape.block_size != 0) words.push_back(fmt::format("--block-size={}", shape.block_size));
  if (shape.queue_capacity != 0)
    words.push_back(fmt::format("--queue-capacity={}", shape.queue_capacity));
  return words;
}

Json measure_lab_run(const Circuit& circuit, const LabRun& run, const StepResult& expected,
                     unsigned runs) {
  const StepSamples samples = sample_step(circuit, run.options(), runs);
  const StepResult& result = samples.result;
  require_sequential(run, result, expected);
  Json row{{"strategy", run.command},
           {"blocks", result.shape.blocks},
           {"block_size", result.shape.block_size},
           {"queue_capacity", result.shape.queue_capacity},
           {"step_ms", spread_json(samples.ms)},
           {"transfer_ms", result.upload_ms + result.download_ms},
           {"upload_ms", result.upload_ms},
           {"download_ms", result.download_ms}};
  if (!samples.table_ms.empty()) row["table_ms"] = spread_json(samples.table_ms);
  if (run.strategy == Strategy::block_queue)
    row["overflowing_finds"] = overflowing_finds(circuit, result.shape);
  return row;
}

Json time_program(const LabRun& run, const std::filesystem::path& folder,
                  const StepResult& expected, unsigned runs) {
  constexpr double kTimeoutSeconds = 3600;
  const LabPaths paths = LabPaths::in(folder);
  std::vector<double> ms;
  while (ms.size() < runs) {
    std::filesystem::remove(paths.outputs);
    std::filesystem::remove(paths.next_level);
    const ProcessResult result =
        run_process(paths.after(run.command_line()), kTimeoutSeconds, folder / "log");
    if (!result.failure.empty())
      throw CheckFailed(fmt::format("bfs {} failed as a program: {}", run.command, result.output));
    ms.push_back(result.ms);
  }
  require_sequential(run, read_step_result(paths), expected);
  return spread_json(ms);
}

Json spread_json(const std::vector<double>& ms) {
  const Spread spread = spread_of(ms);
  return {{"median", spread.median}, {"min", spread.lowest}, {"max", spread.highest}};
}

}  // namespace bfs::app
