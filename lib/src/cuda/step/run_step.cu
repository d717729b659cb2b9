// Uploads a circuit, runs one strategy on it, and brings the result back.

#include <string>

#include "bfs/tools/stopwatch.hpp"
#include "cuda/step/device_circuit.cuh"
#include "cuda/step/strategy.cuh"

namespace bfs::cuda {
namespace {

StepPlan plan_step(const CircuitView& view, const Circuit& circuit, const StepOptions& options,
                   const StepTuning& tuning) {
  switch (options.strategy) {
    case Strategy::global_queue:
      return plan_global_queue(view, options.shape);
    case Strategy::block_queue:
      return plan_block_queue(view, options.shape);
    case Strategy::scan:
      return plan_scan(view, circuit, tuning);
    default:
      return plan_balanced(view, circuit, tuning);
  }
}

}  // namespace

void require_at_most(unsigned value, unsigned limit, const std::string& what) {
  if (value <= limit) return;
  throw InputError(what + " of " + std::to_string(value) + " is too large: this card allows " +
                   std::to_string(limit));
}

LaunchShape complete_shape(LaunchShape shape, std::size_t frontier_size) {
  shape = tools::with_default_grid(shape, frontier_size);
  require_at_most(shape.block_size, tools::gpu_info().max_block_size, "a block size");
  require_at_most(shape.blocks, tools::kMostBlocks, "a block count");
  return shape;
}

tools::StepSamples sample_step(const Circuit& circuit, const StepOptions& options, unsigned runs,
                               const StepTuning& tuning) {
  return with_gpu([&] {
    tools::StepSamples samples;
    StepResult& result = samples.result;
    tools::Stopwatch watch;
    UploadedCircuit arrays(circuit);
    const auto frontier = upload(circuit.frontier);
    DeviceCircuit device(arrays.rows(), arrays.nodes);
    const StepPlan plan =
        plan_step(device.view(frontier, arrays.queue()), circuit, options, tuning);
    result.upload_ms = watch.lap_ms();

    const auto reset = [&] {
      device.reset();
      fill_bytes(arrays.next_size, 0);
      plan.reset_scratch();
    };
    samples.ms = sample_on_gpu(runs, reset, plan.launch);
    if (!samples.ms.empty()) result.step_ms = samples.ms.back();

    watch.lap_ms();
    result.outputs = device.download_outputs();
    result.next_level = arrays.download_next_level();
    result.download_ms = watch.lap_ms();
    result.device = Device::gpu;
    result.shape = plan.shape;
    return samples;
  });
}

}  // namespace bfs::cuda
