#include "lab/lab_runs.hpp"

#include <fmt/format.h>

#include "common/exit_status.hpp"
#include "common/printing.hpp"
#include "lab/compare.hpp"
#include "lab/launch_facts.hpp"
#include "lab/sampling.hpp"
#include "lab/subprocess.hpp"

namespace bfs::app {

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
  if (result.outputs != expected.outputs || !same_next_level(expected, result)) {
    throw CheckFailed(fmt::format("{} ({}) did not give the sequential result", run.command,
                                  format_shape(result.shape)));
  }
  Json row{{"strategy", run.command},
           {"blocks", result.shape.blocks},
           {"block_size", result.shape.block_size},
           {"queue_capacity", result.shape.queue_capacity},
           {"step_ms", spread_json(samples.ms)},
           {"transfer_ms", result.upload_ms + result.download_ms}};
  if (run.strategy == Strategy::block_queue)
    row["overflowing_finds"] = overflowing_finds(circuit, result.shape);
  return row;
}

Json spread_json(const std::vector<double>& ms) {
  const Spread spread = spread_of(ms);
  return {{"median", spread.median}, {"min", spread.lowest}, {"max", spread.highest}};
}

}  // namespace bfs::app
