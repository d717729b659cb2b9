#include "lab/lab_study.hpp"

#include <array>
#include <sstream>

#include "bfs/error.hpp"
#include "lab/generate_circuit.hpp"
#include "lab/lab_runs.hpp"
#include "lab/subprocess.hpp"
#include "step/step_load.hpp"

namespace bfs::app {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 6> kMetrics{{
    {"warp_slots_percent", "sm__warps_active.avg.pct_of_peak_sustained_elapsed"},
    {"multiprocessors_busy_percent", "sm__cycles_active.avg.pct_of_peak_sustained_elapsed"},
    {"waiting_on_memory_percent", "smsp__warp_issue_stalled_long_scoreboard_per_warp_active.pct"},
    {"cache_throughput_percent", "lts__throughput.avg.pct_of_peak_sustained_elapsed"},
    {"global_atomics", "l1tex__t_requests_pipe_lsu_mem_global_op_atom.sum"},
    {"shared_atomics", "smsp__inst_executed_op_shared_atom.sum"},
}};

Circuit wide_circuit(unsigned scale) {
  RandomCircuit shape = kWideCircuit;
  shape.nodes = 1U << scale;
  return random_circuit(shape, 1);
}

Json queue_series(const Circuit& circuit, LaunchShape shape, unsigned runs) {
  const StepResult expected = step(circuit, {.strategy = Strategy::sequential});
  Json rows{{"nodes", circuit.nodes.size()}, {"finds", expected.next_level.size()}};
  for (const unsigned capacity : {0U, 32U, 64U, 256U, 1024U, 2048U}) {
    shape.queue_capacity = capacity;
    const LabRun run = capacity == 0 ? LabRun{"global", Strategy::global_queue, shape}
                                     : LabRun{"block", Strategy::block_queue, shape};
    rows["runs"].push_back(measure_lab_run(circuit, run, expected, runs));
  }
  return rows;
}

/// A metric's row in ncu's CSV ends: "name","unit","1,234.5"
double metric_value(const std::string& csv, const std::string& metric) {
  std::istringstream lines(csv);
  for (std::string line; std::getline(lines, line);) {
    if (line.find('"' + metric + '"') == std::string::npos) continue;
    line.erase(0, line.rfind(",\"") + 2);
    std::erase(line, ',');
    if (double value = 0; std::istringstream(line) >> value) return value;
  }
  throw Error("ncu gave no value for " + metric);
}

Json profile(const LabRun& run, const LabPaths& paths) {
  constexpr double kTimeoutSeconds = 300;
  std::string metrics;
  for (const auto& [key, metric] : kMetrics)
    metrics += (metrics.empty() ? "" : ",") + std::string(metric);
  // The first launch is a warm-up.
  std::vector<std::string> command{"ncu",
                                   "--csv",
                                   "--print-units=base",
                                   "--clock-control=none",
                                   "--cache-control=none",
                                   "--kernel-name=regex:queuing_kernel|expand_rows",
                                   "--launch-skip=1",
                                   "--launch-count=1",
                                   "--metrics=" + metrics};
  for (const std::string& word : run.command_line()) command.push_back(word);
  const TemporaryFolder folder;
  const ProcessResult result =
      run_process(paths.after(command), kTimeoutSeconds, folder.path() / "log");
  if (!result.failure.empty())
    throw Error("ncu " + result.failure + "; it may need the right to read GPU counters");

  Json row{{"strategy", run.command},
           {"blocks", run.shape.blocks},
           {"block_size", run.shape.block_size},
           {"queue_capacity", run.shape.queue_capacity}};
  for (const auto& [key, metric] : kMetrics) row[key] = metric_value(result.output, metric);
  return row;
}

}  // namespace

Json study_queues(const Circuit& circuit, unsigned runs) {
  constexpr unsigned kLargeScale = 22;
  return {{"lab", queue_series(circuit, {35, 64}, runs)},
          {"large", queue_series(wide_circuit(kLargeScale), {}, runs)}};
}

Json study_sizes(unsigned runs, unsigned program_runs) {
  const LabRun on_cpu{"sequential", Strategy::sequential};
  const LabRun on_gpu{"step", Strategy::fastest};
  Json sizes = Json::array();
  for (const unsigned scale : {8U, 12U, 16U, 20U, 22U, 24U, 25U}) {
    const Circuit circuit = wide_circuit(scale);
    const StepResult expected = step(circuit, on_cpu.options());
    const TemporaryFolder folder;
    write_circuit(circuit, LabPaths::in(folder.path()).inputs);
    Json cpu = measure_lab_run(circuit, on_cpu, expected, program_runs);
    Json gpu = measure_lab_run(circuit, on_gpu, expected, runs);
    cpu["program_ms"] = time_program(on_cpu, folder.path(), expected, program_runs);
    gpu["program_ms"] = time_program(on_gpu, folder.path(), expected, program_runs);
    sizes.push_back({{"nodes", circuit.nodes.size()},
                     {"edges", frontier_edges(circuit)},
                     {"sequential_ms", cpu["step_ms"]["median"]},
                     {"step_ms", gpu["step_ms"]["median"]},
                     {"transfer_ms", gpu["transfer_ms"]},
                     {"runs", {cpu, gpu}}});
  }
  return sizes;
}

Json study_profiles(const LabPaths& paths) {
  Json rows = Json::array();
  for (const LabRun& run : {LabRun{"global", Strategy::global_queue, {35, 128}},
                            LabRun{"global", Strategy::global_queue, {35, 64}},
                            LabRun{"block", Strategy::block_queue, {35, 64, 64}},
                            LabRun{"block", Strategy::block_queue, {35, 64, 2048}},
                            LabRun{"step", Strategy::fastest}}) {
    rows.push_back(profile(run, paths));
  }
  return rows;
}

}  // namespace bfs::app
