#include <thrust/device_vector.h>

#include <algorithm>
#include <future>
#include <numeric>

#include "bfs/gpu.hpp"
#include "bfs/step.hpp"
#include "gpu/device_csr.hpp"
#include "gpu/runtime.cuh"
#include "graph/graph_facts.hpp"
#include "graph/search_check.hpp"
#include "search/gpu/arrays.hpp"
#include "support/circuits.hpp"
#include "support/counting_allocator.cuh"
#include "support/graphs.hpp"
#include "support/streams.cuh"

namespace bfs::test {
namespace {

/// Many sources, and gates whose outputs depend on the whole path.
struct CircuitQuery {
  explicit CircuitQuery(NodeId nodes) : gates(nodes, {false, Gate::kXor, true}) {
    for (NodeId v = 0; v < nodes; v += 7) {
      gates[v] = {true, Gate::kAnd, false, static_cast<std::int8_t>(v % 2)};
      if (v % 5 != 1) query.sources.push_back(v);
    }
    query.gates = gates;
  }

  std::vector<Node> gates;
  Query query;
};

template <class Id>
void check_builds(const RawGraph& raw) {
  std::vector<Id> from;
  std::vector<Id> to;
  for (const Edge edge : raw.edges) {
    from.push_back(static_cast<Id>(edge.from));
    to.push_back(static_cast<Id>(edge.to));
  }
  const Late device_from(from);
  const Late device_to(to);
  OwnStream stream;
  arrive_late(stream, device_from, device_to);
  const auto built = gpu::DeviceGraph::from_edges(raw.nodes, {device_from.data(), from.size()},
                                                  {device_to.data(), to.size()},
                                                  {.undirected = !raw.directed}, stream);
  const Graph expected = raw.build();
  const Graph graph = cuda::download_csr(DeviceCsr::of(built));
  CHECK(built.directed() == raw.directed);
  CHECK(same_rows(graph.out(), expected.out()));
  CHECK(same_rows(graph.in(), expected.in()));
}

TEST_CASE("a kernel that a display's watchdog ends is reported as that") {
  CHECK_CONTAINS(
      message_of<GpuError>([] { cuda::check(cudaErrorLaunchTimeout, "running a kernel"); }),
      "while running a kernel: the card also drives a display");
}

TEST_SUITE_BEGIN("gpu");

TEST_CASE("borrowed device rows are searched on the caller's streams" * no_racecheck()) {
  OwnStream one;
  const OwnStream other;
  for (unsigned seed = 0; seed < 7; ++seed) {
    const Graph graph = awkward_graph(seed).build();
    const Late out_offsets(graph.out().offsets);
    const Late out_neighbors(graph.out().neighbors);
    const Late in_offsets(graph.in().offsets);
    const Late in_neighbors(graph.in().neighbors);
    const OnDevice<Visit> visits(graph.node_count());
    const OnDevice<Visit> circuit_visits(graph.node_count());
    const OnDevice<std::int8_t> outputs(graph.node_count());
    const Query plain{.sources = {0}};
    const CircuitQuery circuit(graph.node_count());

    arrive_late(one, out_offsets, out_neighbors, in_offsets, in_neighbors);
    gpu::Searcher searcher({out_offsets, out_neighbors}, {in_offsets, in_neighbors}, one);
    gpu::Searcher fork = searcher.fork();
    searcher.search(plain, visits, one);
    fork.search(circuit.query, circuit_visits, outputs, other);
    const ReferenceResult expected = reference_search(graph.out(), circuit.query);
    CHECK((visits.read(one) == reference_search(graph.out(), plain).visits));
    CHECK((circuit_visits.read(other) == expected.visits));
    CHECK((outputs.read(other) == expected.outputs));
    CHECK_THROWS_AS(searcher.search(plain, {visits.data(), visits.size() - 1}), InputError);
  }
}

TEST_CASE("a search is queued behind a held stream, and its query need not outlive the call" *
          no_sanitizer()) {
  const Graph graph = awkward_graph(0).build();
  CountingAllocator allocator;
  gpu::Searcher searcher(gpu::DeviceGraph(graph, {.allocator = &allocator}));
  const OnDevice<Visit> visits(graph.node_count());
  const OnDevice<std::int8_t> outputs(graph.node_count());
  const ReferenceResult expected =
      reference_search(graph.out(), CircuitQuery(graph.node_count()).query);
  const unsigned allocations = allocator.calls;
  OwnStream stream;

  stream.hold(std::chrono::seconds(5));
  searcher.search(CircuitQuery(graph.node_count()).query, visits, outputs, stream);
  CHECK(stream.release());
  CHECK(allocator.calls == allocations);
  CHECK((visits.read(stream) == expected.visits));
  CHECK((outputs.read(stream) == expected.outputs));
}

TEST_CASE("a captured search replays its own query") {
  const Graph graph = awkward_graph(0).build();
  gpu::Searcher searcher(graph);
  const OnDevice<Visit> visits(graph.node_count());
  const OnDevice<std::int8_t> outputs(graph.node_count());
  const ReferenceResult expected =
      reference_search(graph.out(), CircuitQuery(graph.node_count()).query);
  const OwnStream stream;

  cudaGraph_t captured = nullptr;
  cudaGraphExec_t replay = nullptr;
  REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
  searcher.search(CircuitQuery(graph.node_count()).query, visits, outputs, stream);
  REQUIRE(cudaStreamEndCapture(stream, &captured) == cudaSuccess);
  REQUIRE(cudaGraphInstantiate(&replay, captured, 0) == cudaSuccess);
  for (int round = 0; round < 2; ++round) {
    searcher.search({.sources = {1, 2, 3}}, visits, stream);
    outputs.clear();
    REQUIRE(cudaGraphLaunch(replay, stream) == cudaSuccess);
    CHECK((visits.read(stream) == expected.visits));
    CHECK((outputs.read(stream) == expected.outputs));
  }
  cudaGraphExecDestroy(replay);
  cudaGraphDestroy(captured);
}

TEST_CASE("faulty device rows and nodes are refused") {
  const auto refusal = [](const std::vector<EdgeCount>& offsets,
                          const std::vector<NodeId>& neighbors) {
    const OnDevice device_offsets(offsets);
    const OnDevice device_neighbors(neighbors);
    const gpu::Rows rows{device_offsets, device_neighbors};
    return message_of<InputError>([&] { const gpu::Searcher searcher(rows, rows); });
  };
  CHECK_CONTAINS(refusal({}, {}), "n + 1 offsets");
  CHECK_CONTAINS(refusal({0, 9, 2}, {1, 0}), "offsets must rise");
  CHECK_CONTAINS(refusal({0, 1, 2}, {1, 2}), "must be nodes");
  CHECK_CONTAINS(refusal({0, 2, 3, 4}, {2, 1, 0, 0}), "must ascend");
  CHECK_CONTAINS(refusal({0, 1, 1}, {1}), "turned around");

  for (const Node faulty :
       {Node{.gate = static_cast<Gate>(6)}, Node{.output = 2}, Node{.output = -2}}) {
    std::vector<Node> nodes(40);
    nodes[33] = nodes[39] = faulty;
    const OnDevice offsets(std::vector<EdgeCount>(41));
    const OnDevice device_nodes(nodes);
    CHECK(message_of<InputError>([&] {
            const gpu::Stepper stepper({offsets, {}}, device_nodes);
          }) == "node 33 has an unknown gate or output");
  }
}

TEST_CASE("a device stepper steps on the caller's stream, and starts over") {
  OwnStream own;
  Circuit circuit = awkward_circuit(0);
  std::ranges::sort(circuit.frontier, std::greater());
  // NOLINTNEXTLINE(modernize-use-ranges): nvcc 12.0 cannot compile std::ranges::unique
  const auto repeats = std::unique(circuit.frontier.begin(), circuit.frontier.end());
  circuit.frontier.erase(repeats, circuit.frontier.end());
  StepResult expected = step(circuit, {.strategy = Strategy::sequential});
  std::ranges::sort(expected.next_level);
  const Late offsets(circuit.offsets);
  const Late neighbors(circuit.neighbors);
  const Late nodes(circuit.nodes);
  const Late frontier(circuit.frontier);

  arrive_late(own, offsets, neighbors, nodes);
  gpu::Stepper stepper({offsets, neighbors}, nodes, own);
  for (int round = 0; round < 2; ++round) {
    const OnDevice<NodeId> next_level(nodes.size());
    const OnDevice<NodeId> next_size(1);
    const OnDevice<std::int8_t> outputs(nodes.size());
    frontier.clear();
    arrive_late(own, frontier);
    stepper.step(frontier, next_level, next_size, own);
    stepper.outputs(outputs, own);
    stepper.reset(own);
    std::vector<NodeId> level = next_level.read(own);
    level.resize(next_size.read(own).front());
    std::ranges::sort(level);
    CHECK((level == expected.next_level));
    CHECK((outputs.read(own) == expected.outputs));
  }
}

TEST_CASE("a graph is built from the caller's edge arrays") {
  for (unsigned seed = 0; seed < 7; ++seed) {
    CAPTURE(seed);
    seed % 2 == 0 ? check_builds<std::int32_t>(awkward_graph(seed))
                  : check_builds<std::int64_t>(awkward_graph(seed));
  }
  check_builds<std::uint32_t>({});
  check_builds<std::uint64_t>({1, {{0, 0}}});
  check_builds<std::uint64_t>({4, {{3, 0}, {0, 3}}, false});
}

TEST_CASE("edge arrays with a bad id are refused") {
  const auto refusal = [](const std::vector<std::int64_t>& from, const std::vector<int>& to) {
    return message_of<InputError>([&] {
      gpu::DeviceGraph::from_edges(3, thrust::device_vector<std::int64_t>(from),
                                   thrust::device_vector<int>(to));
    });
  };
  CHECK_CONTAINS(refusal({0, 1, 3}, {1, 3, 0}), "edge 1 has an id that is out of range");
  CHECK_CONTAINS(refusal({0, 1}, {1, -1}), "edge 1 ");
  CHECK_CONTAINS(refusal({1LL << 32}, {1}), "edge 0 ");
  CHECK_CONTAINS(refusal({0, 1}, {1}), "2 ids in `from` and 1 in `to`");
}

TEST_CASE("the caller's allocator gives all of the memory, and gets it back") {
  const Graph graph = awkward_graph(0).build();
  CountingAllocator allocator;
  const GpuOptions options{.allocator = &allocator};
  {
    Searcher searcher(graph, on_gpu<SearcherOptions>(options));
    CHECK(allocator.bytes == searcher.info().device_bytes);
    const std::size_t promised = csr_bytes(graph) + cuda::search_bytes(graph.node_count());
    CHECK(static_cast<double>(allocator.bytes) ==
          doctest::Approx(static_cast<double>(promised)).epsilon(0.01));
    searcher.search({.sources = {0}});
    CHECK(count_wrong_visits(graph, 0, searcher.visits()) == 0);
  }
  const unsigned calls = allocator.calls;
  step(awkward_circuit(0), on_gpu<StepOptions>(options));
  CHECK(allocator.calls > calls);
  allocator.limit = csr_bytes(graph) + 1000;
  CHECK_THROWS_AS(Searcher(graph, on_gpu<SearcherOptions>(options)), GpuOutOfMemory);
  CHECK(allocator.bytes == 0);
}

TEST_CASE("each searcher stays on its card, from any thread" * no_racecheck()) {
  int cards = 0;
  REQUIRE(cudaGetDeviceCount(&cards) == cudaSuccess);
  const Graph graph = awkward_graph(1).build();
  for (int card = 0; card < cards; ++card) {
    const Searcher first(graph, on_gpu<SearcherOptions>({.index = card}));
    auto from_new_thread = std::async(std::launch::async, [&] {
      Searcher fork = first.fork();
      fork.search({.sources = {0}});
      int current = -1;
      cudaGetDevice(&current);
      return current == 0 && count_wrong_visits(graph, 0, fork.visits()) == 0;
    });
    CHECK(from_new_thread.get());
  }
  CHECK_CONTAINS(
      message_of<GpuUnavailable>([&] { const gpu::DeviceGraph none(graph, {.index = cards}); }),
      "there is no GPU " + std::to_string(cards));
}

TEST_CASE("an error that the caller has handled does not fail the next call" * no_sanitizer()) {
  const Graph graph = awkward_graph(1).build();
  const auto fail = [] {
    void* memory = nullptr;
    REQUIRE(cudaMalloc(&memory, std::size_t{1} << 60) == cudaErrorMemoryAllocation);
  };
  fail();
  Searcher searcher(graph, {.device = Device::gpu});
  fail();
  searcher.search({.sources = {0}});
  fail();
  CHECK(count_wrong_visits(graph, 0, searcher.visits()) == 0);
  fail();
  CHECK(step(awkward_circuit(0), {.strategy = Strategy::scan}).device == Device::gpu);
}

TEST_CASE("a graph whose state does not fit is refused with both figures, and auto takes the CPU" *
          no_sanitizer()) {
  const Graph graph = path_graph(1 << 23).build();
  const cuda::Context context;
  const cuda::DeviceVector<char> filler(context, context.free_bytes() - (256 << 20));
  const std::size_t needed = graph.out().offsets.size_bytes() * (graph.directed() ? 2 : 1) +
                             cuda::least_room(graph.node_count(), enterable_nodes(graph));
  CHECK_CONTAINS(
      message_of<GpuOutOfMemory>([&] { const Searcher searcher(graph, {.device = Device::gpu}); }),
      std::to_string(needed) + " bytes are needed and ");
  const Searcher searcher(graph);
  CHECK(searcher.info().device == Device::cpu);
  CHECK_CONTAINS(searcher.info().fallback_reason, "are free");
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
