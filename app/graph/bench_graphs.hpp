#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>

#include "common/gpu.hpp"
#include "common/json_output.hpp"

namespace bfs::app {

/// Runs bench_one(name, arguments) on each graph, and gathers its results in the --json file.
/// `device`, one of the arguments, is settled first.
template <class Arguments, class BenchOne>
void bench_graphs(const char* kind, const Arguments& arguments, Device& device,
                  const BenchOne& bench_one, const char* last_line) {
  std::optional<OutputFile> output;
  open_json_file(output, arguments.json, arguments.graphs);
  Json document = json_document(kind);
  document["hardware"] = hardware_json(resident_device(device));
  for (const std::string& name : arguments.graphs) {
    document["graphs"].push_back(bench_one(name, arguments));
  }
  fmt::print("{}\n", last_line);
  if (output) write_json(*output, document);
}

}  // namespace bfs::app
