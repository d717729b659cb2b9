// bfs devices: describes the GPU, and explains a launch of the lab's kernels on it.

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/arithmetic.hpp"
#include "common/printing.hpp"
#include "gpu/context.hpp"
#include "lab/commands.hpp"
#include "lab/lab_arguments.hpp"
#include "step/launch_shape.hpp"

namespace bfs::app {
namespace {

constexpr std::uint64_t kWarpThreads = cuda::kWarpSize;

struct DevicesArguments {
  LaunchShape shape;
  unsigned frontier = 10'000;
};

double percent(std::uint64_t part, std::uint64_t whole) {
  return 100 * static_cast<double>(part) / static_cast<double>(whole);
}

void describe_gpu(const cuda::Card& gpu) {
  print_field(stdout, "GPU",
              fmt::format("{}, compute capability {}.{}", gpu.name, gpu.capability_major,
                          gpu.capability_minor));
  print_field(stdout, "cores",
              fmt::format("{} multiprocessors that each hold {} threads", gpu.multiprocessors,
                          gpu.threads_per_multiprocessor));
  print_field(stdout, "limits",
              fmt::format("{} threads and {} of shared memory in a block", gpu.max_block_size,
                          format_bytes(gpu.max_shared_bytes_per_block)));
  print_field(stdout, "memory",
              fmt::format("{}, with {} of L2 cache", format_bytes(gpu.memory_bytes),
                          format_bytes(gpu.l2_bytes)));
  if (gpu.has_watchdog)
    print_field(stdout, "watchdog", "it drives a display, so a kernel is ended after some seconds");
}

void explain_hierarchy(const LaunchShape& shape, std::uint64_t frontier) {
  const auto warps = ceil_div<std::uint64_t>(shape.block_size, kWarpThreads);
  const std::uint64_t threads = std::uint64_t{shape.blocks} * shape.block_size;
  const std::uint64_t idle_lanes = warps * kWarpThreads - shape.block_size;
  print_field(
      stdout, "grid",
      fmt::format("{} blocks, {} warps, {} threads", shape.blocks, shape.blocks * warps, threads));
  print_field(
      stdout, "block",
      fmt::format(
          "{} threads in {} warps{}", shape.block_size, warps,
          idle_lanes == 0 ? "" : fmt::format("; {} lanes of the last are unused", idle_lanes)));
  if (shape.queue_capacity != 0) {
    print_field(stdout, "queue",
                fmt::format("{} nodes in {} of each block's shared memory", shape.queue_capacity,
                            format_bytes(shape.queue_capacity * sizeof(NodeId))));
  }
  const std::uint64_t busier = frontier % threads;
  print_field(stdout, "frontier",
              fmt::format("{} nodes: {}{} threads take {} each", frontier,
                          busier == 0 ? ""
                                      : fmt::format("{} threads take {} each, and ", busier,
                                                    frontier / threads + 1),
                          threads - busier, frontier / threads));
}

void explain_occupancy(const LaunchShape& shape, const cuda::Context& context) {
  const cuda::Card& gpu = context.card();
  const std::uint64_t fit = shape.queue_capacity == 0 ? cuda::global_queue_occupancy(context, shape)
                                                      : cuda::block_queue_occupancy(context, shape);
  const auto warps = ceil_div<std::uint64_t>(shape.block_size, kWarpThreads);
  const std::uint64_t slots = gpu.threads_per_multiprocessor / kWarpThreads;
  const std::uint64_t at_once = std::min<std::uint64_t>(shape.blocks, fit * gpu.multiprocessors);
  print_field(stdout, "occupancy",
              fmt::format("a multiprocessor can hold {} such blocks, {:.0f}% of its warps", fit,
                          percent(fit * warps, slots)));
  print_field(stdout, "card",
              fmt::format("{} blocks run at once and fill {:.1f}% of its warps; waves: {}", at_once,
                          percent(at_once * warps, slots * gpu.multiprocessors),
                          ceil_div<std::uint64_t>(shape.blocks, at_once)));
  print_field(stdout, "idle",
              fmt::format("{} of {} multiprocessors get no block",
                          gpu.multiprocessors - std::min(gpu.multiprocessors, shape.blocks),
                          gpu.multiprocessors));
}

/// Without a GPU it explains what does not depend on one, and then reports that there is none.
void devices(const DevicesArguments& arguments, bool has_launch) {
  const LaunchShape shape = with_default_grid(arguments.shape, arguments.frontier);
  if (has_launch) explain_hierarchy(shape, arguments.frontier);
  const cuda::Context context;
  describe_gpu(context.card());
  if (has_launch) explain_occupancy(shape, context);
}

}  // namespace

void add_devices_command(CLI::App& app) {
  const auto arguments = std::make_shared<DevicesArguments>();
  CLI::App& command =
      *app.add_subcommand("devices", "Describe the GPU, and explain a launch on it");
  add_shape_options(command, arguments->shape, true);
  add_number(command, "--frontier", arguments->frontier, 0, kMaxNodes,
             "Frontier nodes (default: 10000)");
  add_gpu_option(command);
  command.footer("Example:\n  bfs devices --blocks 35 --block-size 64 --queue-capacity 32");
  command.callback([arguments, &command] {
    devices(*arguments, command.parse_order().size() > command.count("--gpu"));
  });
}

}  // namespace bfs::app
