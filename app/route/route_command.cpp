// bfs route: a wire between two cells of a map.

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "base/integers.hpp"
#include "base/stopwatch.hpp"
#include "common/gpu.hpp"
#include "common/json_output.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "graph/commands.hpp"
#include "graph/graph_input.hpp"
#include "io/fields.hpp"
#include "io/graph/file_names.hpp"
#include "io/text_writer.hpp"
#include "route/picture.hpp"
#include "search/estimates.hpp"

namespace bfs::app {
namespace {

struct RouteArguments {
  std::string map;
  std::string from;
  std::string to;
  unsigned threshold = 0;  // if none is given
  SearcherOptions searcher;
  std::optional<std::string> output;
  std::optional<std::string> image;
  bool json = false;
};

NodeId cell_at(const GridMap& map, const char* option, const std::string& text) {
  std::string_view rest = text;
  std::int64_t x = 0;
  std::int64_t y = 0;
  const bool is_pair = parse_integer(io::take_field(rest), x) == Parsed::integer &&
                       parse_integer(io::take_field(rest), y) == Parsed::integer &&
                       io::take_field(rest).empty();
  if (!is_pair) throw InputError(fmt::format("{}: expected X,Y, found {}", option, quote(text)));
  if (x < 0 || y < 0 || std::cmp_greater_equal(x, map.width) ||
      std::cmp_greater_equal(y, map.height)) {
    throw InputError(fmt::format("{} {},{} is outside the map, which runs from 0,0 to {},{}",
                                 option, x, y, map.width - 1, map.height - 1));
  }
  const auto cell = static_cast<NodeId>(y * map.width + x);
  if (map.is_open[cell] == 0) throw InputError(fmt::format("{} {},{} is blocked", option, x, y));
  return cell;
}

/// Such as "0 blocked, 205 to 254 open".
std::string describe_tones(const GridMap& map, unsigned threshold) {
  const auto range = [](auto first, auto last) -> std::string {
    if (first == last) return "none";
    return last - first == 1 ? std::to_string(*first) : fmt::format("{} to {}", *first, last[-1]);
  };
  const auto open = std::ranges::lower_bound(map.tones, threshold);
  return fmt::format("{} blocked, {} open", range(map.tones.begin(), open),
                     range(open, map.tones.end()));
}

/// Mid-gray is only a guess if it leaves two tones on one side.
void warn_of_tones(const std::string& path, const GridMap& map) {
  constexpr unsigned kUnknownToRobots = 205;
  const auto open = std::ranges::lower_bound(map.tones, kMidGray);
  if (open - map.tones.begin() < 2 && map.tones.end() - open < 2) return;
  fmt::print(
      stderr,
      "bfs: warning: {}: its {} tones were split at {}: {}; --threshold N blocks those below N{}\n",
      path, map.tones.size(), kMidGray, describe_tones(map, kMidGray),
      std::ranges::binary_search(map.tones, kUnknownToRobots)
          ? ". A robot's map has 205 for unknown cells, which --threshold 206 blocks"
          : "");
}

void open_image(std::optional<OutputFile>& file, const RouteArguments& arguments) {
  if (!arguments.image) return;
  file.emplace(*arguments.image);
  if (file->is_standard_output() ||
      (!file->is_stream() && io::plain_ending(*arguments.image) != ".png")) {
    throw OutputError(*arguments.image +
                      ": the picture is a PNG, and needs a file with that ending");
  }
  file->require_distinct_from(io::files_behind(arguments.map), "the map");
  if (arguments.output) file->require_distinct_from({*arguments.output}, "the other output");
}

void write_cells(OutputFile& file, const GridMap& map, const Route& route) {
  io::TextWriter writer(file);
  writer.text("x,y\n");
  for (const NodeId cell : route.cells) {
    writer.field(cell % map.width, ',');
    writer.field(cell / map.width, '\n');
  }
  writer.finish();
}

void route(const RouteArguments& arguments) {
  std::optional<OutputFile> table;
  std::optional<OutputFile> image;
  open_csv(table, arguments.output, {arguments.map}, arguments.json);
  open_image(image, arguments);

  Stopwatch watch;
  [[maybe_unused]] const auto gpu =
      start_gpu_early(arguments.searcher.device, arguments.searcher.gpu);
  const unsigned threshold = arguments.threshold != 0 ? arguments.threshold : kMidGray;
  const GridMap map = read_map(arguments.map, threshold);
  if (arguments.threshold == 0) {
    warn_of_tones(arguments.map, map);
  } else if (map.tones.empty()) {
    throw InputError(arguments.map + ": --threshold is for pictures, and this map has letters");
  }
  const NodeId from = cell_at(map, "--from", arguments.from);
  const NodeId to = cell_at(map, "--to", arguments.to);
  const double read_ms = watch.lap_ms();
  const Graph graph = graph_of_map(map);
  Searcher searcher(graph, for_one_search(graph, arguments.searcher));
  note_fallback(searcher.info().fallback_reason);
  searcher.search({.sources = {from}, .target = to});
  const Route found = straightest_route(map, searcher.visits(), to);
  const double route_ms = watch.lap_ms();

  std::vector<OutputFile*> written;
  if (table) write_cells(*written.emplace_back(&*table), map, found);
  if (image)
    written.emplace_back(&*image)->write(draw_route(map, searcher.visits(), found, from, to));
  OutputFile::commit_together(written);

  const bool has_route = !found.cells.empty();
  if (arguments.json) {
    Json document = json_document("route");
    document["map"] = {{"path", arguments.map}, {"width", map.width}, {"height", map.height}};
    document["map"]["tones"] = map.tones;
    document["map"]["threshold"] = map.tones.empty() ? Json() : Json(threshold);
    document["from"] = {from % map.width, from / map.width};
    document["to"] = {to % map.width, to / map.width};
    document["length"] = has_route ? Json(found.cells.size() - 1) : Json();
    document["bends"] = has_route ? Json(found.bends) : Json();
    document["device"] = device_name(searcher.info().gpu_name);
    document["ms"] = {{"read", read_ms}, {"route", route_ms}, {"write", watch.lap_ms()}};
    print_json(document);
  } else if (has_route) {
    std::FILE* const stream = table && table->is_standard_output() ? stderr : stdout;
    print_field(stream, "map", fmt::format("{} x {}", map.width, map.height));
    if (!map.tones.empty()) print_field(stream, "tones", describe_tones(map, threshold));
    print_field(stream, "device", describe_device(searcher.info()));
    print_field(stream, "length", std::to_string(found.cells.size() - 1));
    print_field(stream, "bends", std::to_string(found.bends));
    print_field(stream, "read", format_time(read_ms));
    print_field(stream, "route", format_time(route_ms));
  }
  if (!has_route)
    throw CheckFailed(
        printable(fmt::format("there is no route from {} to {}", arguments.from, arguments.to)));
}

}  // namespace

void add_route_command(CLI::App& app) {
  const auto arguments = std::make_shared<RouteArguments>();
  CLI::App& command =
      *app.add_subcommand("route", "Find a shortest wire with the fewest bends on a map");
  add_path(command, "MAP", arguments->map,
           "A PNG or PGM, where dark is blocked, or a Moving AI .map");
  command.add_option("--from", arguments->from, "One end, counted from 0,0 at the top left")
      ->required()
      ->type_name("X,Y");
  command.add_option("--to", arguments->to, "The other end")->required()->type_name("X,Y");
  add_number(command, "--threshold", arguments->threshold, 1, 255,
             "Block a picture's tones below this, where 0 is black and 255 white (default: 128)");
  add_optional(command, "--image", arguments->image, "Draw the wavefront and the route as a PNG")
      ->type_name("FILE");
  add_optional(command, "--output", arguments->output,
               "Write the route's x,y as CSV; - for standard output")
      ->type_name("FILE");
  add_device_options(command, arguments->searcher.device, &arguments->searcher.gpu,
                     "auto (the default) takes the one on which the whole command ends first");
  add_threads_option(command);
  command.add_flag("--json", arguments->json, "Print the summary as JSON");
  command.footer("Example:\n  bfs route board.png --from 3,4 --to 900,710 --image route.png");
  command.callback([arguments] { route(*arguments); });
}

}  // namespace bfs::app
