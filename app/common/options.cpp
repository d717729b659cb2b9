#include "common/options.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <limits>
#include <map>
#include <memory>
#include <optional>

#include "base/integers.hpp"
#include "base/threads.hpp"
#include "gpu/context.hpp"

namespace bfs::app {
namespace {

void add_gpu_memory_option(CLI::App& command, GpuOptions& gpu) {
  const auto take = [&gpu](const std::string& text) {
    static const std::map<std::string, double> kUnits{
        {"", 1},     {"b", 1},        {"k", 1e3}, {"kb", 1e3}, {"kib", 0x1p10}, {"m", 1e6},
        {"mb", 1e6}, {"mib", 0x1p20}, {"g", 1e9}, {"gb", 1e9}, {"gib", 0x1p30}};
    double number = 0;
    const char* const end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
    const auto unit = kUnits.find(CLI::detail::to_lower(CLI::detail::trim_copy(end)));
    const double bytes = unit == kUnits.end() ? 0 : number * unit->second;
    if (std::isnan(bytes) || bytes < 1 || bytes > 1e18) {
      throw CLI::ValidationError("--gpu-memory", "expected a size such as 8G, 1.5GiB or 500MB");
    }
    gpu.memory_limit = static_cast<std::size_t>(bytes);
  };
  command
      .add_option_function<std::string>(
          "--gpu-memory", take,
          "Take at most this of the card, such as 8G; rows that do not fit stay on the host")
      ->type_name("SIZE");
}

}  // namespace

CLI::Validator whole_number(std::uint64_t lowest, std::uint64_t highest) {
  const auto check = [=](std::string& text) {
    const std::optional<std::uint64_t> value = parse_count(text);
    if (!value || *value < lowest || *value > highest) {
      return fmt::format("'{}' is not a whole number from {} to {}", text, lowest, highest);
    }
    text = std::to_string(*value);
    return std::string();
  };
  return {check, ""};
}

void add_path(CLI::App& command, const std::string& name, std::string& path,
              const std::string& help) {
  command.add_option(name, path, help)->required()->type_name("");
}

void add_gpu_option(CLI::App& command, Device* device, GpuOptions* gpu) {
  constexpr unsigned kMostCards = 1024;
  const auto choose = [device, gpu](int index) {
    if (device != nullptr && *device == Device::cpu) return;
    if (device != nullptr) *device = Device::gpu;
    if (gpu != nullptr) gpu->index = index;
    cuda::make_current(index);
  };
  command.add_option_function<int>("--gpu", choose, "Use this card, counting from 0")
      ->transform(whole_number(0, kMostCards))
      ->type_name("N");
}

void add_device_options(CLI::App& command, Device& device, GpuOptions* gpu,
                        const std::string& help) {
  add_choice(command, "--device", device,
             {{"auto", Device::automatic}, {"cpu", Device::cpu}, {"gpu", Device::gpu}}, help);
  add_gpu_option(command, &device, gpu);  // CLI11 runs options in this order, whatever the user's
  if (gpu != nullptr) add_gpu_memory_option(command, *gpu);
}

void add_threads_option(CLI::App& command) {
  constexpr unsigned kMostThreads = 1024;
  const auto scope = std::make_shared<std::optional<ThreadScope>>();  // lives as long as `command`
  command
      .add_option_function<unsigned>(
          "--threads", [scope](unsigned threads) { scope->emplace(threads); },
          "CPU threads (default: all that the process may use)")
      ->transform(whole_number(1, kMostThreads))
      ->type_name("N");
}

CLI::Option* add_seed_option(CLI::App& command, std::uint32_t& seed) {
  return add_number(command, "--seed", seed, 0, std::numeric_limits<std::uint32_t>::max(),
                    fmt::format("Default: {}", seed));
}

}  // namespace bfs::app
