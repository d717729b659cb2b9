#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <optional>
#include <set>

#include "bfs/error.hpp"
#include "graph/search_check.hpp"
#include "search/gpu/arrays.hpp"
#include "search/gpu/gpu_engine.hpp"
#include "support/batches.hpp"
#include "support/graphs.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

std::size_t row_bytes(const Graph& graph) {
  return graph.out().neighbors.size_bytes() * (graph.directed() ? 2 : 1);
}

/// Room for a search, and for so many eighths of the rows.
GpuOptions limit_for(const Graph& graph, std::size_t eighths) {
  const std::size_t state = cuda::least_room(graph.node_count(), enterable_nodes(graph));
  return {.memory_limit = csr_bytes(graph) + state + 32 - row_bytes(graph) * (8 - eighths) / 8};
}

TEST_SUITE_BEGIN("gpu");

TEST_CASE("a search is exact under any limit, and stays within it") {
  std::set<std::size_t> quarters_on_host;
  for (unsigned seed = 0; seed < std::max(7U, trials(21)); ++seed) {
    const RawGraph raw = awkward_graph(seed, trials(20'000));
    const Graph graph = raw.build();
    for (const std::size_t eighths : {0U, 3U, 7U}) {
      INFO("seed ", seed, ", eighths ", eighths);
      const GpuOptions options = limit_for(graph, eighths);
      const auto direction = static_cast<Direction>((seed + eighths) % 3);
      const auto engine =
          cuda::make_engine(graph, cuda::SearchTuning::for_direction(direction), options);
      CHECK(engine->info.peak_device_bytes <= options.memory_limit);
      CHECK(engine->info.host_row_bytes + 32 >= row_bytes(graph) * (8 - eighths) / 8);
      quarters_on_host.insert(4 * engine->info.host_row_bytes /
                              std::max<std::size_t>(row_bytes(graph), 1));
      check_search(*engine, raw, {.sources = {0}});
      if (trials(10) == 10) check_searches(*engine, raw, seed);
    }
  }
  CHECK(quarters_on_host.size() >= 3);
}

TEST_CASE("batches are exact with rows on the host, on large graphs" * no_sanitizer()) {
  for (const bool directed : {false, true}) {
    const BatchCase batch(
        generate_graph(
            {.kind = GraphKind::kron, .size = 13, .edge_factor = 400, .directed = directed}),
        40, 0, 2);
    for (const BatchMethod method : kMethods) {
      for (const std::size_t eighths : {2U, 7U}) {
        INFO("method ", static_cast<int>(method), ", eighths ", eighths);
        BatchSearcher searcher(
            batch.graph,
            {.device = Device::gpu, .method = method, .gpu = limit_for(batch.graph, eighths)});
        batch.check_centrality(searcher);
        batch.check_distances(searcher);
        batch.check_pairs(searcher);
        CHECK(searcher.info().host_row_bytes > 0);
      }
    }
  }
}

TEST_CASE("searchers that share host rows may end in any order") {
  const Graph graph = generate_graph({GraphKind::kron, 12});
  const SearcherOptions options{.device = Device::gpu, .gpu = limit_for(graph, 0)};
  std::optional<Searcher> first(std::in_place, graph, options);
  Searcher second(graph, options);
  first.reset();
  const NodeId source = widest_node(graph);
  second.search({.sources = {source}});
  CHECK(count_wrong_visits(graph, source, second.visits()) == 0);
}

TEST_CASE("if a graph does not fit and its rows cannot be pinned, auto says why and takes the CPU" *
          no_sanitizer()) {
  const Graph graph = generate_graph({.kind = GraphKind::uniform, .size = 16, .edge_factor = 512});
  const SearcherOptions options{.threads = 1, .gpu = limit_for(graph, 0)};
  const Searcher first(graph, options);  // so the second needs a pinned copy
  REQUIRE(first.info().device == Device::gpu);

  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  rlimit usual{};
  getrlimit(RLIMIT_AS, &usual);
  const rlimit tight{pages * static_cast<rlim_t>(getpagesize()) + row_bytes(graph) / 4,
                     usual.rlim_max};
  setrlimit(RLIMIT_AS, &tight);
  std::string reason;
  try {
    reason = Searcher(graph, options).info().fallback_reason;
  } catch (const std::exception& error) {
    reason = std::string("thrown: ") + typeid(error).name();
  }
  setrlimit(RLIMIT_AS, &usual);
  CHECK_CONTAINS(reason, "cannot be pinned");
}

TEST_CASE_FIXTURE(Scratch,
                  "the summary says that rows are on the host, in large graphs" * no_sanitizer()) {
  REQUIRE(run(*this, "bfs generate kron 16 g.sg").status == 0);
  for (const std::string job : {"run g.sg", "centrality g.sg --sample 99"}) {
    const Outcome capped = run(*this, "bfs " + job + " --device gpu --gpu-memory 7M --output -");
    CHECK_CONTAINS(capped.err, "MB of rows from the host");
    CHECK((capped.out == run(*this, "bfs " + job + " --device cpu --output -").out));
  }
  const Outcome none = run(*this, "bfs run g.sg --device gpu --gpu-memory 1MiB");
  CHECK(none.status == 3);
  CHECK_CONTAINS(none.err, "1048576 are left of the limit");
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
