#include <algorithm>

#include "batch/gpu/gpu_batch.hpp"
#include "graph/generate.hpp"
#include "search/gpu/arrays.hpp"
#include "support/batches.hpp"
#include "support/counting_allocator.cuh"
#include "support/streams.cuh"

namespace bfs::test {
namespace {

TEST_SUITE_BEGIN("gpu");

TEST_CASE("pieces, block sizes, bitmaps and list sizes do not change a batch") {
  for (unsigned seed = 0; seed < std::max(4U, trials(14)); ++seed) {
    CAPTURE(seed);
    const BatchCase batch(small_graph(seed), trials(400), seed, 1 + seed % 4);
    cuda::BatchTuning tuning;
    tuning.piece_arcs = seed % 2 == 0 ? 3 : 40;
    tuning.narrow_share = seed % 3 == 0 ? 1 : 100'000;
    tuning.block_size = seed % 4 < 2 ? 32 : 1024;
    tuning.may_use_shared_memory = seed % 2 == 0;
    tuning.list_entries = 500;
    const auto engine =
        cuda::make_batch_engine(cuda::upload_csr(cuda::Context(), batch.graph), tuning);
    batch.check_engine(*engine, BatchMethod::shared_passes);
    batch.check_engine(*engine, BatchMethod::side_by_side);
    if (seed == 0) BatchCase(batch.graph, 1, seed).check_engine(*engine, BatchMethod::one_by_one);

    std::vector<Depth> found(batch.matrix.size(), kUnreached);
    engine->neighborhoods(batch.sources, batch.max_depth, [&](std::size_t i, auto list) {
      for (const Distance one : list) found[i * batch.graph.node_count() + one.node] = one.depth;
    });
    CHECK((found == batch.matrix));
    std::vector<std::vector<NodeId>> paths;
    engine->meet(
        batch.pairs, found.data(),
        [&](std::size_t, auto path) { paths.emplace_back(path.begin(), path.end()); },
        BatchEngine::kAnyArcs);
    CHECK((paths == batch.paths));
  }
}

TEST_CASE("batch results stay on the device" * no_racecheck()) {
  for (const BatchMethod method : kMethods) {
    const BatchCase batch(small_graph(static_cast<unsigned>(method) + 3), trials(130), 0, 9);
    BatchSearcher searcher(gpu::DeviceGraph(batch.graph), {.method = method});
    const OnDevice<Centrality> totals(batch.sources.size());
    const OnDevice<Depth> matrix(batch.matrix.size());
    const OnDevice<Depth> distances(batch.pairs.size());
    OwnStream stream;
    stream.hold(std::chrono::milliseconds(30));
    cudaMemsetAsync(totals.data(), 0, totals.size() * sizeof(Centrality), stream);
    searcher.centrality_on_device(batch.sources, totals, stream);
    searcher.distance_matrix_on_device(batch.sources, matrix, batch.max_depth, stream);
    searcher.pair_distances_on_device(batch.pairs, distances, stream);
    CHECK((totals.read(stream) == batch.centralities.by_source));
    CHECK((matrix.read(stream) == batch.matrix));
    CHECK((distances.read(stream) == batch.pair_distances));
    batch.check_distances(searcher);
  }
}

TEST_CASE("batches run in the memory of one search on large graphs" * no_sanitizer()) {
  const BatchCase batch(generate_graph({GraphKind::uniform, 17, 2}), 70, 0, 3);
  for (const BatchMethod method :
       {BatchMethod::automatic, BatchMethod::shared_passes, BatchMethod::side_by_side}) {
    CAPTURE(static_cast<int>(method));
    CountingAllocator allocator;
    allocator.limit = csr_bytes(batch.graph) + cuda::search_bytes(batch.graph.node_count());
    if (method == BatchMethod::shared_passes) allocator.limit += allocator.limit / 8;  // its least
    auto options = on_gpu<BatchOptions>({.allocator = &allocator});
    options.method = method;
    BatchSearcher searcher(batch.graph, options);
    batch.check_centrality(searcher);
    batch.check_distances(searcher);
    batch.check_pairs(searcher);
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
