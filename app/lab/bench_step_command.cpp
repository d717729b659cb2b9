// bfs bench step: every strategy on the three step workloads, each result checked.

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "common/gpu.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "lab/commands.hpp"
#include "lab/compare.hpp"
#include "lab/generate_circuit.hpp"
#include "lab/handout.hpp"
#include "lab/lab_files.hpp"
#include "lab/lab_runs.hpp"
#include "lab/sampling.hpp"
#include "step/step_load.hpp"

namespace bfs::app {
namespace {

constexpr std::uint32_t kSeed = 1;

struct BenchArguments {
  std::vector<std::string> workloads{"course", "wide", "hubs"};
  std::string lab_data;
  unsigned runs = 31;
};

Circuit load_workload(const std::string& name, const std::string& lab_data) {
  if (name == "wide") return random_circuit(kWideCircuit, kSeed);
  if (name == "hubs") return random_circuit(kHubsCircuit, kSeed);
  if (lab_data.empty()) return course_circuit(kSeed);
  return read_circuit(circuit_files_in(lab_data));
}

/// Prints a row of the table, and returns whether the result is the sequential one.
bool print_row(std::string_view name, const StepSamples& samples, const StepResult& expected) {
  const std::size_t unlike = differing_positions(samples.result.outputs, expected.outputs).size();
  std::string verdict = unlike == 0 ? "exact" : fmt::format("{} outputs differ", unlike);
  if (!same_next_level(expected, samples.result)) verdict = "wrong next level";
  const Spread ms = spread_of(samples.ms);
  fmt::print("  {:<11}{:<41}{:>9}{:>9}{:>9}  {}\n", name, format_shape(samples.result.shape),
             format_time(ms.median), format_time(ms.lowest), format_time(ms.highest), verdict);
  if (!samples.table_ms.empty()) {
    const Spread table = spread_of(samples.table_ms);
    fmt::print("  {:<52}{:>9}{:>9}{:>9}\n", "its table of gates, made once before the step",
               format_time(table.median), format_time(table.lowest), format_time(table.highest));
  }
  std::fflush(stdout);
  return verdict == "exact";
}

bool bench_workload(const std::optional<cuda::Context>& gpu, const Circuit& circuit,
                    unsigned runs) {
  constexpr unsigned kSequentialRuns = 5;
  fmt::print("  {:<11}{:<41}{:>9}{:>9}{:>9}  {}\n", "strategy", "launch", "median", "min", "max",
             "result");
  const StepSamples sequential =
      sample_step(circuit, {.strategy = Strategy::sequential}, std::min(runs, kSequentialRuns));
  const StepResult& expected = sequential.result;
  print_row("sequential", sequential, expected);
  if (!gpu) return true;

  print_row("textbook", sample_step(*make_textbook_engine(*gpu, circuit, {}), runs), expected);
  bool exact = true;
  // The lab's smallest and largest grids, and then a thread for each frontier node.
  for (const LabRun& run :
       {LabRun{"global", Strategy::global_queue, handout_global_shapes().front()},
        LabRun{"global", Strategy::global_queue, handout_global_shapes().back()},
        LabRun{"global", Strategy::global_queue},
        LabRun{"block", Strategy::block_queue, handout_block_shapes().back()},
        LabRun{"block", Strategy::block_queue}, LabRun{"scan", Strategy::scan},
        LabRun{"step", Strategy::fastest}}) {
    exact = print_row(run.command, sample_step(circuit, run.options(), runs), expected) && exact;
  }
  return exact;
}

void bench_step(const BenchArguments& arguments) {
  const std::optional<cuda::Context> gpu = find_gpu();
  fmt::print("{}\n", gpu ? gpu->card().name : "No usable GPU: only sequential is measured.");
  bool exact = true;
  for (const std::string& name : arguments.workloads) {
    const Circuit circuit = load_workload(name, arguments.lab_data);
    fmt::print("\n{}{}: {} nodes, a frontier of {} with {} edges\n", name,
               name == "course" && arguments.lab_data.empty() ? " (generated)" : "",
               circuit.nodes.size(), circuit.frontier.size(), frontier_edges(circuit));
    exact = bench_workload(gpu, circuit, arguments.runs) && exact;
  }
  if (!exact) throw CheckFailed("a strategy did not give the sequential result");
}

}  // namespace

void add_bench_step_command(CLI::App& bench) {
  const auto arguments = std::make_shared<BenchArguments>();
  CLI::App& command = *bench.add_subcommand("step", "Time one level with every strategy");
  command
      .add_option("workloads", arguments->workloads, "course, wide or hubs (default: all three)")
      ->check(CLI::IsMember({"course", "wide", "hubs"}).description(""))
      ->type_name("");
  command
      .add_option(
          "--lab-data", arguments->lab_data,
          "A folder with input1.raw to input4.raw, in place of the generated course circuit")
      ->type_name("FOLDER");
  add_number(command, "--runs", arguments->runs, 1, kMostRuns, "Timed runs of each (default: 31)");
  add_gpu_option(command);
  command.footer("Example:\n  bfs bench step course --lab-data lab3");
  command.callback([arguments] { bench_step(*arguments); });
}

}  // namespace bfs::app
