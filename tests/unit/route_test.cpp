#include <algorithm>
#include <optional>
#include <queue>
#include <random>
#include <set>

#include "bfs/error.hpp"
#include "route/png_file.hpp"
#include "route/router.hpp"
#include "support/binary_files.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

using namespace std::string_literals;
using Cost = std::pair<std::size_t, NodeId>;  // moves, then bends

/// By Dijkstra's algorithm on cells and headings. Nothing if there is no route.
std::optional<Cost> least_cost(const GridMap& map, NodeId from, NodeId to) {
  using State = std::tuple<Cost, NodeId, NodeId>;  // the last is the move that led here, or 0
  std::priority_queue<State, std::vector<State>, std::greater<>> open;
  std::set<std::pair<NodeId, NodeId>> done;
  for (open.push({{0, 0}, from, 0}); !open.empty();) {
    const auto [cost, cell, move] = open.top();
    open.pop();
    if (cell == to) return cost;
    if (!done.emplace(cell, move).second) continue;
    for (const NodeId next : {cell - 1, cell + 1, cell - map.width, cell + map.width}) {
      const bool is_beside =
          next / map.width == cell / map.width || next % map.width == cell % map.width;
      if (next >= map.cells() || !is_beside || map.is_open[next] == 0) continue;
      open.push({{cost.first + 1, cost.second + (move != 0 && move != next - cell ? 1 : 0)},
                 next,
                 next - cell});
    }
  }
  return std::nullopt;
}

Route route_on(Device device, const GridMap& map, NodeId from, NodeId to) {
  Searcher searcher(graph_of_map(map), {.device = device});
  searcher.search({.sources = {from}, .target = to});
  return straightest_route(map, searcher.visits(), to);
}

template <class Check>
void for_random_maps(unsigned count, const Check& check) {
  for (unsigned seed = 0; seed < count; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const auto below = [&](NodeId limit) { return static_cast<NodeId>(random() % limit); };
    GridMap map{1 + below(30), 1 + below(30), {}};
    for (NodeId cell = 0; cell < map.cells(); ++cell)
      map.is_open.push_back(below(100) >= seed % 40 ? 1 : 0);
    const NodeId from = below(map.cells());
    const NodeId to = below(map.cells());
    map.is_open[from] = map.is_open[to] = 1;
    check(map, from, to);
  }
}

std::string cells_of(const std::string& file) {
  Scratch folder;
  const GridMap map = read_map(folder.write("m", file));
  std::string cells = std::to_string(map.width) + ' ';
  for (const std::uint8_t is_open : map.is_open) cells += is_open != 0 ? '.' : '@';
  return cells;
}

constexpr const char* kHeader = "type octile\nheight 2\nwidth 3\nmap\n";

TEST_CASE("a route is a shortest one with the fewest bends") {
  for_random_maps(400, [](const GridMap& map, NodeId from, NodeId to) {
    const auto [cells, bends] = route_on(Device::cpu, map, from, to);
    const std::optional<Cost> least = least_cost(map, from, to);
    REQUIRE(cells.empty() == !least);
    if (cells.empty()) return;
    CHECK((Cost{cells.size() - 1, bends} == least));
    CHECK((cells.front() == from && cells.back() == to));
    const Graph graph = graph_of_map(map);
    NodeId turns = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
      CHECK(std::ranges::count(graph.out()[cells[i - 1]], cells[i]) == 1);
      turns += i > 1 && cells[i] - cells[i - 1] != cells[i - 1] - cells[i - 2] ? 1 : 0;
    }
    CHECK(turns == bends);
  });
}

TEST_CASE("every form of a map gives the same cells") {
  const std::vector<Color> pixels{{255, 255, 255}, {0, 0, 90},    {128, 128, 128},
                                  {127, 127, 127}, {250, 240, 0}, {0, 0, 0}};
  for (const std::string& file :
       {kHeader + ".@G\nTSW\n"s,
        "\xEF\xBB\xBFtype octile\r\nwidth 3\r\nheight 2\r\n\r\nmap\r\n.O. \r\n@.@"s,
        "P2\n# made by hand\n3 2 1\n1 0 1\n0 1 0"s, "P5 3 2 255\n\xFF\n\x80\x7F\xF0\0"s,
        "P5 3 2 1000\n\3\0\0\xFF\2\0\1\0\3\0\0\0"s, encode_png(pixels, 3)}) {
    CHECK(cells_of(file) == "3 .@.@.@");
  }
}

TEST_CASE("a PNG's grays are the same at any depth, with any channels, and interlaced") {
  for (unsigned seed = 0; seed < 64; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const auto width = static_cast<unsigned>(1 + random() % 20);
    std::vector<std::uint8_t> grays(width * (1 + random() % 20));
    for (std::uint8_t& gray : grays) gray = static_cast<std::uint8_t>(random());
    const PngForm form{.channels = 1 + seed % 4,
                       .has_16_bits = (seed & 4U) != 0,
                       .is_interlaced = (seed & 8U) != 0,
                       .is_linear = (seed & 16U) != 0};
    CHECK(decode_png(png_of(grays, width, form), [](auto, auto) {}).tones == grays);
  }
}

TEST_CASE_FIXTURE(Scratch, "route says how it split more than two tones, and a threshold chooses") {
  write("robot.pgm", "P2 3 3 255  254 205 254  254 254 254  0 0 0");
  write("robot.png", png_of({254, 205, 254, 254, 254, 254, 0, 0, 0}, 3, {}));
  for (const std::string map : {"robot.pgm", "robot.png"}) {
    const std::string command = "bfs route " + map + " --from 0,0 --to 2,0 ";
    const Outcome guessed = run(*this, command);
    CHECK_CONTAINS(guessed.err, "its 3 tones were split at 128: 0 blocked, 205 to 254 open");
    CHECK_CONTAINS(guessed.err, "--threshold 206");
    CHECK_CONTAINS(guessed.out, "length     2\n");
    const Outcome chosen = run(*this, command + "--threshold 206");
    CHECK(chosen.err.empty());
    CHECK_CONTAINS(chosen.out, "tones      0 to 205 blocked, 254 open\n");
    CHECK_CONTAINS(chosen.out, "length     4\n");
    CHECK_CONTAINS(run(*this, command + "--threshold 205 --json | tr -d ' \n'").out,
                   R"("tones":[0,205,254],"threshold":205},"from":[0,0],"to":[2,0],"length":2)");
    CHECK(run(*this, command + "--threshold 256").status == 2);
  }
  write("plain.pgm", "P2 3 1 1  1 1 0");
  CHECK(run(*this, "bfs route plain.pgm --from 0,0 --to 1,0").err.empty());
  write("letters", kHeader + "...\n...\n"s);
  CHECK_CONTAINS(run(*this, "bfs route letters --from 0,0 --to 1,0 --threshold 9").err,
                 "--threshold is for pictures");
}

TEST_CASE("a bad map is refused with the cause") {
  std::string png = encode_png(std::vector<Color>(6), 3);
  png[png.size() - 20] ^= 1;
  for (const auto& [file, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {kHeader + "...\n..\n"s, "m:6: the row has 2 cells, not 3"},
           {kHeader + "...\n"s, "is it truncated?"},
           {kHeader + "...\n...\n...\n"s, "m:7: there are more than 2 rows"},
           {kHeader + ".#.\n"s, "m:5: '#' is no cell"},
           {"1 2\n", "expected a PNG, a PGM"},
           {"", "expected a PNG, a PGM"},
           {"P5 3 2 255\n\1", "truncated"},
           {"P2 2 1 9\n1\nx\n", "line 3: expected a cell, found 'x'"},
           {"P2 1 1 9 1 1", "more cells"},
           {"P5 10001 10000 255\n", "a map has 1 to 100000000 cells"},
           {png.substr(0, 50), "the PNG cannot be read"},
           {png, "the PNG cannot be read"}}) {
    CHECK_CONTAINS(message_of<InputError>([&, &bytes = file] { cells_of(bytes); }), cause);
  }
}

TEST_CASE_FIXTURE(Scratch, "route prints, writes and draws, and its status tells the outcome") {
  write("m", "type octile\nheight 3\nwidth 5\nmap\n...@.\n.@.@.\n.@.@.\n");
  const Outcome found = run(*this, "bfs route m --from 0,2 --to 2,1 --output - --image p.png");
  CHECK(found.out == "x,y\n0,2\n0,1\n0,0\n1,0\n2,0\n2,1\n");
  CHECK_CONTAINS(found.err, "length     5\nbends      2\n");
  const GridMap picture = read_map(path("p.png"));
  const auto is_light = [&](NodeId x, NodeId y) {
    return picture.is_open[(y * 48 + 24) * picture.width + x * 48 + 24] != 0;
  };
  CHECK((!is_light(1, 0) && !is_light(3, 1) && is_light(2, 2) &&
         is_light(4, 0)));  // wire, wall, open

  const Outcome none = run(*this, "bfs route m --from 0,0 --to 4,0 --json");
  CHECK(none.status == 1);
  CHECK_CONTAINS(none.out, R"("length": null)");
  for (const std::string bad : {"--to 3,0", "--to 5,0", "--to=-1,0", "--to 1",
                                "--to 0,0 --image p.jpg", "--to 0,0 --output m"}) {
    CHECK(run(*this, "bfs route m --from 0,0 " + bad).status == 2);
  }
}

TEST_SUITE_BEGIN("gpu");

TEST_CASE("the GPU gives the CPU's route") {
  for_random_maps(trials(40), [](const GridMap& map, NodeId from, NodeId to) {
    CHECK(route_on(Device::gpu, map, from, to).cells == route_on(Device::cpu, map, from, to).cells);
  });
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
