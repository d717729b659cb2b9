// bfs sequential | textbook | global | block | scan | step: one level of a circuit in the lab's
// files.

#include <fmt/format.h>

#include <memory>

#include "base/stopwatch.hpp"
#include "bfs/error.hpp"
#include "bfs/step.hpp"
#include "common/gpu.hpp"
#include "common/printing.hpp"
#include "io/graph/file_names.hpp"
#include "lab/commands.hpp"
#include "lab/lab_arguments.hpp"
#include "lab/lab_files.hpp"
#include "lab/sampling.hpp"
#include "step/step_load.hpp"

namespace bfs::app {
namespace {

struct StepArguments : LabPaths {
  std::string name;
  StepOptions options;
};

/// Not one of the library's strategies, since its answer is not always the sequential one.
constexpr const char* kTextbook = "textbook";

StepSamples step_or_advise(const Circuit& circuit, const StepArguments& arguments) {
  try {
    const std::unique_ptr<StepEngine> engine =
        arguments.name == kTextbook
            ? make_textbook_engine(cuda::Context(), circuit, arguments.options.shape)
            : StepEngine::create(circuit, arguments.options);
    // A GPU's first launch is slower than the rest, so the second is the one that is reported.
    if (engine->device() == Device::gpu) return sample_step(*engine, 1);
    return {{}, {}, engine->result(engine->step())};
  } catch (const GpuError& error) {
    throw GpuError(fmt::format(
        "{}\nFor the same result on the CPU, run `bfs sequential` with the same six files.",
        error.what()));
  }
}

void run_step(const StepArguments& arguments) {
  io::require_fitting_name(arguments.outputs, "text");
  io::require_fitting_name(arguments.next_level, "text");
  OutputFile outputs(arguments.outputs);
  OutputFile next_level(arguments.next_level);
  outputs.require_distinct_from(paths_of(arguments.inputs), "an input");
  next_level.require_distinct_from(paths_of(arguments.inputs), "an input");
  if (!outputs.is_stream() || !next_level.is_stream()) {
    next_level.require_distinct_from({arguments.outputs}, "the other output");
  }

  Stopwatch watch;
  const Circuit circuit = read_circuit(arguments.inputs);
  const double read_ms = watch.lap_ms();
  const StepSamples samples = step_or_advise(circuit, arguments);
  const StepResult& result = samples.result;
  note_fallback(result.fallback_reason);
  watch.lap_ms();
  write_step_result(result, outputs, next_level);
  const double write_ms = watch.lap_ms();

  std::FILE* const stream =
      outputs.is_standard_output() || next_level.is_standard_output() ? stderr : stdout;
  const bool on_gpu = result.device == Device::gpu;
  print_field(stream, "strategy", arguments.name);
  print_field(stream, "device", device_name(result.gpu_name));
  print_field(stream, "launch", format_shape(result.shape));
  print_field(stream, "circuit",
              fmt::format("{} nodes, {} edges", circuit.nodes.size(), circuit.neighbors.size()));
  print_field(stream, "frontier",
              fmt::format("{} nodes, {} edges", circuit.frontier.size(), frontier_edges(circuit)));
  print_field(stream, "next level", fmt::format("{} nodes", result.next_level.size()));
  print_field(stream, "read", format_time(read_ms));
  print_field(stream, "upload", on_gpu ? format_time(result.upload_ms) : "none");
  print_field(stream, "step", format_time(result.step_ms));
  for (const double ms : samples.table_ms)
    print_field(stream, "gate table", format_time(ms) + ", made once before the step");
  print_field(stream, "download", on_gpu ? format_time(result.download_ms) : "none");
  print_field(stream, "write", format_time(write_ms));
}

void add_strategy(CLI::App& app, const std::string& name, Strategy strategy,
                  const std::string& description, std::string_view example_options) {
  const auto arguments = std::make_shared<StepArguments>();
  arguments->name = name;
  arguments->options.strategy = strategy;

  CLI::App& command = *app.add_subcommand(name, description);
  add_lab_paths(command, *arguments);
  if (strategy == Strategy::fastest) {
    add_device_options(command, arguments->options.device);
  } else if (strategy != Strategy::sequential) {
    add_gpu_option(command);
  }
  if (strategy == Strategy::global_queue || strategy == Strategy::block_queue) {
    add_shape_options(command, arguments->options.shape, strategy == Strategy::block_queue);
  }
  command.footer(fmt::format(
      "Example:\n  bfs {} input1.raw input2.raw input3.raw input4.raw out.raw next.raw{}", name,
      example_options));
  command.callback([arguments] { run_step(*arguments); });
}

}  // namespace

void add_step_commands(CLI::App& app) {
  add_strategy(app, "sequential", Strategy::sequential, "One level, with the plain CPU loop", "");
  add_strategy(app, kTextbook, Strategy::global_queue,
               "One level on the GPU, with the usual kernel, whose outputs depend on a race", "");
  add_strategy(app, "global", Strategy::global_queue, "One level on the GPU, with a global queue",
               " --blocks 35 --block-size 128");
  add_strategy(app, "block", Strategy::block_queue,
               "One level on the GPU, with a shared-memory queue in each block",
               " --blocks 35 --block-size 64 --queue-capacity 64");
  add_strategy(app, "scan", Strategy::scan,
               "One level on the GPU, by scan and compaction, in sequential order", "");
  add_strategy(app, "step", Strategy::fastest, "One level, the fastest way", " --device gpu");
}

}  // namespace bfs::app
