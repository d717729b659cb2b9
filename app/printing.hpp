#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "bfs/step.hpp"

namespace bfs::app {

/// Three significant digits, in the unit that suits.
std::string format_time(double ms);
std::string format_bytes(std::uint64_t bytes);
std::string format_shape(const LaunchShape& shape);

/// "CPU", or the card's name.
std::string device_name(Device device);

/// One "label  value" line of a summary.
void print_field(std::FILE* stream, std::string_view label, std::string_view value);

/// A name from a file, with control characters made visible so that it cannot steer a terminal.
std::string printable(std::string_view text);

struct Spread {
  double lowest;
  double median;
  double highest;
};

/// There must be a sample.
Spread spread_of(std::vector<double> samples);

}  // namespace bfs::app
