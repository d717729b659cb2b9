// libFuzzer's entry for every parser. The program's name, fuzz_PARSER, says which.
// A parser may refuse its input with an InputError. Anything else that goes wrong is a finding.

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>

#include "bfs/error.hpp"
#include "bfs/graph_file.hpp"
#include "bfs/step.hpp"
#include "graph/label_table.hpp"
#include "io/graph/ids_file.hpp"
#include "io/graph/node_lists.hpp"
#include "route/grid_map.hpp"

namespace bfs::test {
namespace {

using Parser = std::function<void(std::string_view)>;

void require(bool condition) {
  if (!condition) std::abort();
}

/// The path of the `slot`-th file in memory, which now holds `bytes`.
std::string file_of(std::string_view bytes, std::size_t slot = 0) {
  static const std::array files{memfd_create("1", 0), memfd_create("2", 0), memfd_create("3", 0),
                                memfd_create("4", 0)};
  require(ftruncate(files.at(slot), 0) == 0 &&
          pwrite(files.at(slot), bytes.data(), bytes.size(), 0) == std::ssize(bytes));
  return "/proc/self/fd/" + std::to_string(files.at(slot));
}

void check_graph(const GraphFile& file) noexcept {
  const Graph& graph = file.graph;
  Graph::borrow(graph.out(), graph.in());  // which checks both
  require(file.labels.size() == graph.node_count());
  const NodeId middle = graph.node_count() / 2;
  require(graph.node_count() == 0 || file.labels.find(file.labels[middle]) == middle);
}

Parser graph_parser(GraphFormat format) {
  return [format](std::string_view bytes) {
    check_graph(read_graph(file_of(bytes), {.format = format}));
  };
}

void parse_columns(std::string_view bytes) {
  check_graph(read_graph(file_of(bytes), {.from_column = bytes.size() % 2 == 0 ? "a" : "3",
                                          .to_column = "2",
                                          .largest_component = true}));
}

/// The four files, with & between them.
void parse_lab(std::string_view bytes) {
  std::array<std::string, 4> paths;
  for (std::size_t slot = 0; slot < paths.size(); ++slot) {
    const std::size_t end = std::min(bytes.find('&'), bytes.size());
    paths.at(slot) = file_of(bytes.substr(0, end), slot);
    bytes.remove_prefix(std::min(end + 1, bytes.size()));
  }
  const Circuit circuit = read_circuit({paths[0], paths[1], paths[2], paths[3]});
  [&]() noexcept { step(circuit, {.strategy = Strategy::sequential}); }();
}

void parse_ids(std::string_view bytes) { io::read_ids_file("ids", io::open_bytes(file_of(bytes))); }

void parse_map(std::string_view bytes) {
  const app::GridMap map = app::read_map(file_of(bytes));
  require(map.is_open.size() == map.cells());
}

template <class Read>
Parser list_parser(Read read) {
  return [read, labels = LabelTable::from_text(LabelTable::Kind::names, {"1", "a b", "=c", "to"})](
             std::string_view bytes) {
    std::vector<std::string> warnings;
    read(file_of(bytes), bytes.size() % 2 == 0 ? labels : NodeLabels(9), warnings);
  };
}

Parser& chosen_parser() {
  static Parser parser;
  return parser;
}

}  // namespace
}  // namespace bfs::test

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** argv) {
  using namespace bfs;
  const std::map<std::string, test::Parser> parsers{
      {"auto", test::graph_parser(GraphFormat::automatic)},
      {"columns", test::parse_columns},
      {"dimacs", test::graph_parser(GraphFormat::dimacs)},
      {"edges", test::graph_parser(GraphFormat::edge_list)},
      {"ids", test::parse_ids},
      {"lab", test::parse_lab},
      {"map", test::parse_map},
      {"metis", test::graph_parser(GraphFormat::metis)},
      {"mtx", test::graph_parser(GraphFormat::matrix_market)},
      {"pairs", test::list_parser(io::read_pairs)},
      {"sources", test::list_parser(io::read_sources)},
      {"sg", test::graph_parser(GraphFormat::serialized)}};
  const std::string program = **argv;
  test::chosen_parser() = parsers.at(program.substr(program.rfind('_') + 1));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    bfs::test::chosen_parser()({reinterpret_cast<const char*>(data), size});
  } catch (const bfs::InputError& refusal) {
    bfs::test::require(*refusal.what() != '\0');
  } catch (const std::bad_alloc&) {
    return -1;  // fuzzing builds have little memory, and the front end reports this
  }
  return 0;
}
