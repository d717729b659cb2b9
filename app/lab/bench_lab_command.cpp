// bfs bench lab: the timings that the lab's report asks for.

#include <fmt/format.h>

#include <memory>
#include <optional>

#include "base/stopwatch.hpp"
#include "bfs/error.hpp"
#include "common/gpu.hpp"
#include "common/printing.hpp"
#include "lab/commands.hpp"
#include "lab/generate_circuit.hpp"
#include "lab/handout.hpp"
#include "lab/lab_runs.hpp"
#include "lab/lab_study.hpp"
#include "lab/subprocess.hpp"
#include "lab/toolchain.hpp"
#include "step/step_load.hpp"

namespace bfs::app {
namespace {

struct BenchLabArguments {
  std::vector<std::string> inputs;
  std::string json;
  unsigned runs = 31;
  unsigned program_runs = 3;
  bool study = false;
};

std::vector<LabRun> lab_runs(bool has_gpu) {
  std::vector<LabRun> runs{{"sequential", Strategy::sequential}};
  if (!has_gpu) return runs;
  for (const LaunchShape shape : handout_global_shapes())
    runs.push_back({"global", Strategy::global_queue, shape});
  for (const LaunchShape shape : handout_block_shapes())
    runs.push_back({"block", Strategy::block_queue, shape});
  runs.push_back({"scan", Strategy::scan});
  runs.push_back({"step", Strategy::fastest});
  return runs;
}

void print_lab_row(const Json& row, const Json& sequential) {
  const Json& ms = row["step_ms"];
  const LaunchShape shape{row["blocks"], row["block_size"], row["queue_capacity"]};
  fmt::print("{:<11}{:<38}{:>9}{:>9}{:>9}{:>8.1f}x{:>10}{:>10}{:>10}\n",
             row["strategy"].get<std::string>(), format_shape(shape), format_time(ms["median"]),
             format_time(ms["min"]), format_time(ms["max"]),
             sequential["step_ms"]["median"].get<double>() / ms["median"].get<double>(),
             shape.blocks == 0 ? "none" : format_time(row["upload_ms"]),
             shape.blocks == 0 ? "none" : format_time(row["download_ms"]),
             format_time(row["program_ms"]["median"]));
  if (row.contains("table_ms")) {
    fmt::print("{:<49}{:>9}\n", "its table of gates, made once before the step",
               format_time(row["table_ms"]["median"]));
  }
  std::fflush(stdout);
}

void add_studies(Json& document, const Circuit& circuit, const LabPaths& paths,
                 const BenchLabArguments& arguments) {
  fmt::print("Measuring queue sizes, circuit sizes and profiler readings for the report\n");
  std::fflush(stdout);
  document["queues"] = study_queues(circuit, arguments.runs);
  document["sizes"] = study_sizes(arguments.runs, arguments.program_runs);
  try {
    document["profiles"] = study_profiles(paths);
  } catch (const Error& error) {
    document["left_out"].push_back(fmt::format("profiler readings ({})", error.what()));
  }
}

void bench_lab(const BenchLabArguments& arguments) {
  const std::vector<std::string>& inputs = arguments.inputs;
  if (!inputs.empty() && inputs.size() != 4)
    throw InputError("bench lab takes input1 to input4, or no files");
  std::optional<OutputFile> output;
  open_json_file(output, arguments.json, inputs);
  const Circuit circuit = inputs.empty()
                              ? course_circuit(1)
                              : read_circuit({inputs[0], inputs[1], inputs[2], inputs[3]});
  const StepResult expected = step(circuit, {.strategy = Strategy::sequential});
  const TemporaryFolder folder;  // the inputs may be pipes, and the programs must read them again
  write_circuit(circuit, LabPaths::in(folder.path()).inputs);

  Stopwatch watch;
  const std::optional<cuda::Context> gpu = find_gpu();
  const bool has_gpu = gpu.has_value();
  Json document = json_document("bench lab");
  document["gpu_start_ms"] = has_gpu ? Json(watch.lap_ms()) : Json();
  document["hardware"] = hardware_json(gpu);
  document["software"] = toolchain_json(gpu);
  document["circuit"] = {{"generated", inputs.empty()},
                         {"nodes", circuit.nodes.size()},
                         {"edges", circuit.neighbors.size()},
                         {"frontier", circuit.frontier.size()},
                         {"frontier_edges", frontier_edges(circuit)},
                         {"finds", expected.next_level.size()}};
  document["samples"] = {{"step", arguments.runs}, {"program", arguments.program_runs}};
  document["left_out"] = Json::array();
  if (!has_gpu)
    document["left_out"].push_back("global, block, scan and step (there is no usable GPU)");

  fmt::print("{}; {}\n", document["hardware"]["cpu"].get<std::string>(),
             gpu ? gpu->card().name : "no GPU");
  fmt::print("{:<11}{:<38}{:>9}{:>9}{:>9}{:>9}{:>10}{:>10}{:>10}\n", "strategy", "launch", "step",
             "min", "max", "speed-up", "upload", "download", "program");
  if (has_gpu) step(circuit, {.device = Device::gpu});  // the first transfer also loads the kernels
  for (const LabRun& run : lab_runs(has_gpu)) {
    Json row = measure_lab_run(circuit, run, expected, arguments.runs);
    row["program_ms"] = time_program(run, folder.path(), expected, arguments.program_runs);
    document["runs"].push_back(row);
    print_lab_row(row, document["runs"][0]);
  }
  if (arguments.study && has_gpu)
    add_studies(document, circuit, LabPaths::in(folder.path()), arguments);
  for (const Json& part : document["left_out"])
    fmt::print("Left out: {}\n", part.get<std::string>());
  if (output) write_json(*output, document);
}

}  // namespace

void add_bench_lab_command(CLI::App& bench) {
  const auto arguments = std::make_shared<BenchLabArguments>();
  CLI::App& command = *bench.add_subcommand("lab", "Time the lab's launch shapes");
  command
      .add_option("inputs", arguments->inputs,
                  "input1 to input4 (default: a generated circuit like the course's)")
      ->type_name("");
  command.add_option("--json", arguments->json, "Also write the results here")->type_name("FILE");
  add_number(command, "--runs", arguments->runs, 1, kMostRuns, "Timed steps of each (default: 31)");
  add_number(command, "--program-runs", arguments->program_runs, 1, kMostRuns,
             "Timed processes of each (default: 3)");
  add_gpu_option(command);
  command.add_flag("--study", arguments->study,
                   "Add to the JSON what the report's discussion needs");
  command.footer(
      "Example:\n  bfs bench lab input1.raw input2.raw input3.raw input4.raw --study --json "
      "lab.json");
  command.callback([arguments] { bench_lab(*arguments); });
}

}  // namespace bfs::app
