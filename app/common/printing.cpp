#include "common/printing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace bfs::app {
namespace {

std::string three_digits(double value, std::string_view unit) {
  const int decimals = (value < 99.95 ? 1 : 0) + (value < 9.995 ? 1 : 0);
  return fmt::format("{:.{}f} {}", value, decimals, unit);
}

}  // namespace

std::string format_time(double ms) {
  if (ms < 0.9995) return three_digits(ms * 1000, "us");
  return ms < 999.5 ? three_digits(ms, "ms") : three_digits(ms / 1000, "s");
}

std::string format_bytes(std::uint64_t bytes) {
  constexpr std::array kUnits{"kB", "MB", "GB", "TB"};
  if (bytes < 1000) return fmt::format("{} B", bytes);
  double value = static_cast<double>(bytes) / 1000;
  std::size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < kUnits.size(); ++unit) value /= 1000;
  return three_digits(value, kUnits.at(unit));
}

std::string format_bar(std::uint64_t count, std::uint64_t most) {
  constexpr double kLongestBar = 40;
  const double length = kLongestBar * static_cast<double>(count) / static_cast<double>(most);
  std::string bar(static_cast<std::size_t>(std::ceil(length)), '#');
  return bar;
}

std::string format_shape(const LaunchShape& shape) {
  if (shape.blocks == 0) return "1 CPU thread";
  std::string text = fmt::format("{} blocks x {} threads", shape.blocks, shape.block_size);
  if (shape.queue_capacity != 0) text += fmt::format(", queue {}", shape.queue_capacity);
  return text;
}

std::string describe_device(const SearcherInfo& info) {
  if (info.host_row_bytes != 0) {
    return fmt::format("{}, reading {} of rows from the host", info.gpu_name,
                       format_bytes(info.host_row_bytes));
  }
  if (info.device == Device::gpu) return info.gpu_name;
  return fmt::format("CPU, {} thread{}", info.threads, info.threads == 1 ? "" : "s");
}

void print_field(std::FILE* stream, std::string_view label, std::string_view value) {
  fmt::print(stream, "{:<10} {}\n", label, value);
}

Spread spread_of(std::vector<double> samples) {
  std::ranges::sort(samples);
  const double median = (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]) / 2;
  return {.lowest = samples.front(), .median = median, .highest = samples.back()};
}

}  // namespace bfs::app
