// Uses the whole installed API of the first release. It must keep compiling, and exit 0, against
// every later release. usage: program names.sg
#include <bfs/circuit.hpp>
#include <bfs/error.hpp>
#include <bfs/gpu.hpp>
#include <bfs/graph_file.hpp>
#include <bfs/search.hpp>
#include <bfs/step.hpp>
#include <cstdio>
#include <cstdlib>

#define EXPECT(x) ((x) ? void() : (std::printf("fails: %s\n", #x), std::exit(1)))

// Compiled and linked, never run.
void on_device(const bfs::Graph& graph, bfs::gpu::Rows rows, bfs::gpu::Stream stream) {
  bfs::gpu::Searcher uploaded(graph), borrowed(rows, rows, stream), plain(rows, rows, nullptr);
  bfs::gpu::Searcher other = uploaded.fork();
  other.search({.sources = {0}}, bfs::gpu::Span<bfs::Visit>(nullptr, 0), stream);
  other.search({.sources = {0}}, bfs::gpu::Span<bfs::Visit>(), bfs::gpu::Span<std::int8_t>(),
               stream);
  bfs::gpu::Stepper stepper(rows, bfs::gpu::Span<const bfs::Node>(), stream);
  stepper.step({}, {}, {}, stream);
  stepper.outputs({}, stream);
  stepper.reset();
}

int main(int, char** argv) {
  const bfs::GraphFile file =
      bfs::read_graph(argv[1], {.format = bfs::GraphFormat::automatic,
                                .header = bfs::Header::automatic,
                                .undirected = false,
                                .progress = [](std::uint64_t, std::uint64_t) {}});
  EXPECT(file.format == bfs::GraphFormat::serialized && file.warnings.empty() &&
         file.loops_dropped + file.repeats_dropped == 0);
  EXPECT(file.labels.are_names() && file.labels.size() == 5 &&
         file.labels[file.labels.find("bob")] == "bob");
  EXPECT(bfs::NodeLabels(3, 1)[2] == "3" && file.labels.find("nobody") == bfs::kNoNode);

  const bfs::Edge edges[] = {{0, 2}, {0, 1}, {2, 3}, {1, 3}, {3, 4}};
  const bfs::Graph graph = bfs::Graph::from_edges(6, edges);
  EXPECT(graph.directed() && graph.node_count() == 6 && graph.undirected().arc_count() == 10);
  EXPECT(graph.reversed().out()[3].size() == 2 &&
         bfs::Graph::from_rows(graph.out()).in().neighbors.size() == 5);
  bfs::Searcher searcher(
      bfs::Graph::borrow(graph.out(), graph.in()),
      {.device = bfs::Device::cpu, .threads = 2, .direction = bfs::Direction::bottom_up});
  EXPECT(searcher.search({.sources = {0}, .max_depth = 2, .target = bfs::kNoNode}) >= 0);
  EXPECT((searcher.visits()[3] == bfs::Visit{1, 2}) &&
         searcher.visits()[4].depth == bfs::kUnreached);
  bfs::Searcher twin = searcher.fork();
  twin.search({.sources = {2, 5}});
  EXPECT(twin.visits().size() == 6 && twin.visits()[4].reached() && twin.outputs().empty());
  const bfs::SearcherInfo& info = searcher.info();
  EXPECT(info.device == bfs::Device::cpu && info.fallback_reason.empty() &&
         info.upload_ms + info.start_ms + info.prepare_ms >= 0);
  EXPECT(info.device_bytes + info.device_graph_bytes + info.peak_device_bytes == 0);

  const bfs::Circuit circuit{.offsets = {0, 1, 2, 2},
                             .neighbors = {2, 2},
                             .nodes = {{true, bfs::Gate::kAnd, false, 0},
                                       {true, bfs::Gate::kOr, false, 1},
                                       {.gate = bfs::Gate::kXor}},
                             .frontier = {1, 0}};
  const bfs::StepResult result =
      bfs::step(circuit, {.strategy = bfs::Strategy::sequential, .shape = {.blocks = 0}});
  EXPECT(result.outputs[2] == 1 && result.next_level == std::vector<bfs::NodeId>{2} &&
         result.step_ms >= 0);
  bfs::Stepper stepper(circuit, bfs::Device::cpu);
  EXPECT(stepper.step().size() == 1 && stepper.step().empty() && stepper.outputs()[2] == 1);
  try {
    bfs::read_circuit({"/no/1", "/no/2", "/no/3", "/no/4"});
  } catch (const bfs::InputError&) {
    return 0;
  }
  return 1;
}
