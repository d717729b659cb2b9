// bfs devices: describes the GPU.

#include <fmt/format.h>

#include "bfs/tools/gpu_info.hpp"
#include "commands.hpp"
#include "printing.hpp"

namespace bfs::app {
namespace {

void describe_gpu() {
  const tools::GpuInfo& gpu = tools::gpu_info();
  fmt::print("{}, compute capability {}.{}\n", gpu.name, gpu.capability_major,
             gpu.capability_minor);
  fmt::print("{} multiprocessors of {} threads\n", gpu.multiprocessors,
             gpu.threads_per_multiprocessor);
  fmt::print("A block holds up to {} threads and {} of shared memory\n", gpu.max_block_size,
             format_bytes(gpu.max_shared_bytes_per_block));
  fmt::print("{} of memory, {} of L2 cache\n", format_bytes(gpu.memory_bytes),
             format_bytes(gpu.l2_bytes));
}

}  // namespace

void add_devices_command(CLI::App& app) {
  app.add_subcommand("devices", "Describe the GPU; exit 3 if there is none")
      ->callback(describe_gpu);
}

}  // namespace bfs::app
