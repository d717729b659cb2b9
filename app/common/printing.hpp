#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "base/escape.hpp"
#include "bfs/search.hpp"
#include "bfs/step.hpp"

namespace bfs::app {

/// Three significant digits, in the unit that suits.
std::string format_time(double ms);
std::string format_bytes(std::uint64_t bytes);

/// A bar of a histogram.
std::string format_bar(std::uint64_t count, std::uint64_t most);

std::string format_shape(const LaunchShape& shape);

/// "CPU", or the card's name.
inline std::string device_name(const std::string& gpu_name) {
  return gpu_name.empty() ? "CPU" : gpu_name;
}

/// The same, with the CPU's threads.
std::string describe_device(const SearcherInfo& info);

/// One "label  value" line of a summary.
void print_field(std::FILE* stream, std::string_view label, std::string_view value);

struct Spread {
  double lowest;
  double median;
  double highest;
};

/// There must be a sample.
Spread spread_of(std::vector<double> samples);

}  // namespace bfs::app
