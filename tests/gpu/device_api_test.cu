#include <algorithm>

#include "bfs/gpu.hpp"
#include "bfs/step.hpp"
#include "bfs/tools/search_check.hpp"
#include "cuda/device_vector.cuh"
#include "support/circuits.hpp"
#include "support/graphs.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

using cuda::DeviceVector;
using cuda::upload;

/// It does not wait for the default stream, so work queued on the wrong one shows.
struct OwnStream {
  OwnStream() {
    cuda::check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  }
  OwnStream(const OwnStream&) = delete;
  OwnStream& operator=(const OwnStream&) = delete;
  ~OwnStream() { cudaStreamDestroy(stream); }

  template <class Vector>
  [[nodiscard]] auto read(const Vector& device) const {
    cuda::check(cudaStreamSynchronize(stream), "waiting");
    return cuda::download(cuda::raw(device), device.size());
  }

  cudaStream_t stream = nullptr;
};

TEST_SUITE_BEGIN("gpu");

TEST_CASE("borrowed device rows are searched on the caller's streams") {
  const OwnStream one;
  const OwnStream other;
  for (unsigned seed = 0; seed < 7; ++seed) {
    const Graph graph = awkward_graph(seed).build();
    const auto out_offsets = upload(graph.out().offsets);
    const auto out_neighbors = upload(graph.out().neighbors);
    const auto in_offsets = upload(graph.in().offsets);
    const auto in_neighbors = upload(graph.in().neighbors);
    DeviceVector<Visit> visits(graph.node_count());
    DeviceVector<Visit> circuit_visits(graph.node_count());
    DeviceVector<std::int8_t> outputs(graph.node_count());
    std::vector<Node> gates(graph.node_count(), {.gate = Gate::kXor, .input = true});
    gates.front() = gates.back() = {.visited = true, .output = 1};
    const Query plain{.sources = {0}};
    const Query circuit{.sources = {0, graph.node_count() - 1}, .gates = gates};

    gpu::Searcher searcher({out_offsets, out_neighbors}, {in_offsets, in_neighbors}, one.stream);
    gpu::Searcher fork = searcher.fork();
    searcher.search(plain, visits, one.stream);
    fork.search(circuit, circuit_visits, outputs, other.stream);
    const tools::ReferenceResult expected = tools::reference_search(graph.out(), circuit);
    CHECK((one.read(visits) == tools::reference_search(graph.out(), plain).visits));
    CHECK((other.read(circuit_visits) == expected.visits));
    CHECK((other.read(outputs) == expected.outputs));
    CHECK_THROWS_AS(searcher.search(plain, {cuda::raw(visits), visits.size() - 1}), InputError);
  }
}

TEST_CASE("faulty device rows are refused") {
  const auto refusal = [](const std::vector<EdgeCount>& offsets,
                          const std::vector<NodeId>& neighbors) {
    const auto device_offsets = upload(offsets);
    const auto device_neighbors = upload(neighbors);
    const gpu::Rows rows{device_offsets, device_neighbors};
    return message_of<InputError>([&] { const gpu::Searcher searcher(rows, rows); });
  };
  CHECK_CONTAINS(refusal({}, {}), "n + 1 offsets");
  CHECK_CONTAINS(refusal({0, 9, 2}, {1, 0}), "offsets must rise");
  CHECK_CONTAINS(refusal({0, 1, 2}, {1, 2}), "must be nodes");
  CHECK_CONTAINS(refusal({0, 2, 3, 4}, {2, 1, 0, 0}), "must ascend");
  CHECK_CONTAINS(refusal({0, 1, 1}, {1}), "turned around");
}

TEST_CASE("a device stepper steps on the caller's stream, and starts over") {
  const OwnStream own;
  Circuit circuit = awkward_circuit(0);
  std::ranges::sort(circuit.frontier, std::greater());
  circuit.frontier.erase(std::ranges::unique(circuit.frontier).begin(), circuit.frontier.end());
  const StepResult expected = step(circuit, {.strategy = Strategy::sequential});
  const auto offsets = upload(circuit.offsets);
  const auto neighbors = upload(circuit.neighbors);
  const auto nodes = upload(circuit.nodes);
  const auto frontier = upload(circuit.frontier);
  DeviceVector<NodeId> next_level(nodes.size());
  DeviceVector<NodeId> next_size(1);
  DeviceVector<std::int8_t> outputs(nodes.size());

  gpu::Stepper stepper({offsets, neighbors}, nodes, own.stream);
  for (int round = 0; round < 2; ++round) {
    stepper.step(frontier, next_level, next_size, own.stream);
    stepper.outputs(outputs, own.stream);
    stepper.reset(own.stream);
    CHECK(own.read(next_size).front() == expected.next_level.size());
    CHECK((own.read(outputs) == expected.outputs));
  }
}

TEST_CASE("a graph that does not fit is refused with both figures, and auto takes the CPU") {
  const Graph graph = path_graph(1 << 23).build();
  std::size_t free = 0;
  std::size_t total = 0;
  cuda::check(cudaMemGetInfo(&free, &total), "asking for its free memory");
  const std::size_t filler_bytes = free - (256 << 20);
  void* const filler = cuda::allocate_bytes(filler_bytes);
  CHECK_CONTAINS(
      message_of<GpuOutOfMemory>([&] { const Searcher searcher(graph, {.device = Device::gpu}); }),
      "587202568 bytes are needed and ");
  const Searcher searcher(graph);
  CHECK(searcher.info().device == Device::cpu);
  CHECK_CONTAINS(searcher.info().fallback_reason, "are free");
  cuda::free_bytes(filler, filler_bytes);
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
