#include "common/json_output.hpp"

#include <fmt/format.h>

#include <fstream>
#include <thread>

#include "bfs/error.hpp"
#include "gpu/context.hpp"
#include "io/graph/file_names.hpp"

namespace bfs::app {
namespace {

/// Names in a file need not be UTF-8. In one that is not, each high byte is spelled like \xE9.
std::string json_text(Json document) {
  for (std::vector<Json*> open{&document}; !open.empty();) {
    Json& value = *open.back();
    open.pop_back();
    if (value.is_structured()) {
      for (Json& inner : value) open.push_back(&inner);
    } else if (value.is_string() && value.dump(-1, ' ', false, Json::error_handler_t::replace) !=
                                        value.dump(-1, ' ', false, Json::error_handler_t::ignore)) {
      std::string spelled;
      for (const char c : value.get<std::string>()) {
        const auto byte = static_cast<unsigned char>(c);
        spelled += byte < 0x80 ? std::string(1, c) : fmt::format("\\x{:02X}", byte);
      }
      value = spelled;
    }
  }
  return document.dump(2) + '\n';
}

Json columns_json(const GraphFile& file) {
  const EdgeColumns& columns = file.columns;
  if (columns.from == 0) return nullptr;
  const Edge first = columns.first_edge;
  return {{"positions", {columns.from, columns.to}},
          {"headings", Json::array({columns.from_heading, columns.to_heading})},
          {"first_edge", first.from == kNoNode
                             ? Json()
                             : Json::array({file.labels[first.from], file.labels[first.to]})}};
}

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "unknown CPU";
}

}  // namespace

Json json_document(const char* kind) {
  return {{"kind", kind}, {"version", 1}, {"program", "bfs " BFS_VERSION}};
}

Json graph_json(const std::string& path, const GraphFile& file) {
  return {{"path", path},
          {"format", io::format_name(file.format)},
          {"directed", file.graph.directed()},
          {"direction_reason", file.direction_reason},
          {"ids", file.labels.are_names() ? "names" : "integers"},
          {"nodes", file.graph.node_count()},
          {"arcs", file.graph.arc_count()},
          {"loops_dropped", file.loops_dropped},
          {"repeats_dropped", file.repeats_dropped},
          {"nodes_dropped", file.nodes_dropped},
          {"warnings", file.warnings},
          {"member", file.member.empty() ? Json() : Json(file.member)},
          {"columns", columns_json(file)},
          {"ids_file", file.ids_path.empty() ? Json() : Json(file.ids_path)}};
}

Json hardware_json(const std::optional<cuda::Context>& context) {
  Json hardware{
      {"cpu", cpu_name()}, {"cpu_threads", std::thread::hardware_concurrency()}, {"gpu", nullptr}};
  if (!context) return hardware;
  const cuda::Card& gpu = context->card();
  hardware["gpu"] = {
      {"name", gpu.name},
      {"capability", fmt::format("{}.{}", gpu.capability_major, gpu.capability_minor)},
      {"multiprocessors", gpu.multiprocessors},
      {"threads_per_multiprocessor", gpu.threads_per_multiprocessor},
      {"max_shared_bytes_per_block", gpu.max_shared_bytes_per_block},
      {"l2_bytes", gpu.l2_bytes},
      {"memory_bytes", gpu.memory_bytes}};
  return hardware;
}

void open_json_file(std::optional<OutputFile>& file, const std::string& path,
                    const std::vector<std::string>& inputs) {
  if (path.empty()) return;
  io::require_fitting_name(path, "JSON");
  file.emplace(path).require_distinct_from(inputs, "an input");
  if (file->is_standard_output())
    throw InputError("--json needs a file: the tables go to standard output");
}

void print_json(const Json& document) { fmt::print("{}", json_text(document)); }

void write_json(OutputFile& file, const Json& document) {
  file.write(json_text(document));
  file.commit();
}

}  // namespace bfs::app
