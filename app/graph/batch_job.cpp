#include "graph/batch_job.hpp"

#include <fmt/format.h>

#include <cmath>

#include "common/gpu.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "graph/graph_input.hpp"
#include "io/graph/file_names.hpp"

namespace bfs::app {
namespace {

GraphFile open_files(const BatchArguments& arguments, const std::optional<std::string>& list,
                     std::optional<OutputFile>& output) {
  const std::vector inputs{arguments.path, list.value_or(arguments.path)};
  const Team& team = *arguments.team;
  if (team.is_mpi()) require_no_stdin(inputs);
  team.take_card(arguments.batch.device, arguments.batch.gpu);
  open_csv(output, arguments.output, inputs, arguments.json, team);
  require_one_reader_of_stdin(arguments.path, list);
  [[maybe_unused]] const auto gpu =
      team.is_mpi() ? std::future<void>()
                    : start_gpu_early(arguments.batch.device, arguments.batch.gpu);
  GraphFile file = load_graph(arguments.path, arguments.read);
  if (arguments.reverse) file.graph = file.graph.reversed();
  return file;
}

std::string format_wait(double ms) {
  const auto seconds = static_cast<std::uint64_t>(std::ceil(ms / 1000));
  if (seconds < 60) return fmt::format("{} s", seconds);
  if (seconds < 3600) return fmt::format("{} min {} s", seconds / 60, seconds % 60);
  return fmt::format("{} h {} min", seconds / 3600, seconds / 60 % 60);
}

}  // namespace

void add_method_option(CLI::App& command, BatchMethod& method) {
  using enum BatchMethod;
  std::vector<std::pair<std::string, BatchMethod>> choices;
  for (const BatchMethod each : {automatic, shared_passes, side_by_side, one_by_one}) {
    choices.emplace_back(method_name(each), each);
  }
  add_choice(command, "--method", method, choices, "Force a method; the result is the same");
}

void add_batch_options(CLI::App& command, BatchArguments& arguments, const std::string& columns) {
  add_path(command, "GRAPH", arguments.path, "A graph file, or - for standard input");
  command.add_flag("--reverse", arguments.reverse, "Follow the arcs backwards");
  add_read_options(command, arguments.read);
  add_device_options(command, arguments.batch.device, &arguments.batch.gpu,
                     "auto (the default) takes the one on which the whole job ends first");
  add_method_option(command, arguments.batch.method);
  add_optional(command, "--output", arguments.output,
               fmt::format("Write {} as CSV; - for standard output", columns))
      ->type_name("FILE");
  command.add_flag("--json", arguments.json, "Print the summary as JSON");
}

const char* method_name(BatchMethod method) {
  constexpr std::array kNames{"auto", "shared-passes", "side-by-side", "one-by-one"};
  return kNames.at(static_cast<std::size_t>(method));
}

std::string describe_device(const BatchInfo& info) {
  std::string device = describe_device(SearcherInfo{.device = info.device,
                                                    .threads = info.threads,
                                                    .gpu_name = info.gpu_name,
                                                    .host_row_bytes = info.host_row_bytes});
  if (info.method == BatchMethod::automatic) return device;  // there was nothing to search
  return fmt::format("{}, {}", device, method_name(info.method));
}

BatchJob::BatchJob(const char* kind, const BatchArguments& arguments,
                   const std::optional<std::string>& list)
    : arguments_(arguments),
      file_(open_files(arguments, list, output_)),
      document_(json_document(kind)) {
  document_["graph"] = graph_json(arguments.path, file_);
  document_["reversed"] = arguments.reverse;
  if (!arguments.team->is_mpi()) return;
  document_["ranks"] = arguments.team->peers.size();
  add_line("ranks", std::to_string(arguments.team->peers.size()));
}

BatchOptions BatchJob::with_progress(const char* unit) {
  BatchOptions options = arguments_.batch;
  if (output_ && output_->is_standard_output() && isatty(STDOUT_FILENO) != 0) return options;
  options.progress = [this, unit, watch = Stopwatch(), ms = 0.0](std::uint64_t done,
                                                                 std::uint64_t total) mutable {
    const double lap_ms = watch.lap_ms();
    if (done == 0) return true;  // setting up says nothing of the pace
    ms += lap_ms;
    if (!progress_.is_due()) return true;
    const double left = ms * static_cast<double>(total - done) / static_cast<double>(done);
    progress_.show(fmt::format("{} of {} {}, {} left", done, total, unit, format_wait(left)));
    return true;
  };
  return options;
}

void BatchJob::end_search(const BatchInfo& info) {
  search_ms_ = watch_.lap_ms();
  progress_.clear();
  info_ = info;
  note_fallback(info.fallback_reason);
}

void BatchJob::add_line(std::string label, std::string value) {
  lines_.emplace_back(std::move(label), std::move(value));
}

void BatchJob::print_summary() {
  const double write_ms = watch_.lap_ms();
  if (arguments_.json) {
    document_["device"] = device_name(info_.gpu_name);
    document_["method"] = method_name(info_.method);
    document_["host_row_bytes"] = info_.host_row_bytes;
    document_["ms"] = {{"read", read_ms_}, {"search", search_ms_}, {"write", write_ms}};
    print_json(document_);
    return;
  }
  std::FILE* const stream = output_ && output_->is_standard_output() ? stderr : stdout;
  print_field(stream, "graph",
              fmt::format("{}, {} nodes, {} arcs", io::format_name(file_.format),
                          graph().node_count(), graph().arc_count()));
  print_field(stream, "direction", describe_direction(file_, arguments_.reverse));
  print_field(stream, "device", describe_device(info_));
  for (const auto& [label, value] : lines_) print_field(stream, label, value);
  print_field(stream, "read", format_time(read_ms_));
  print_field(stream, "search", format_time(search_ms_));
  if (output_) print_field(stream, "write", format_time(write_ms));
}

}  // namespace bfs::app
