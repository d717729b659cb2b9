// The ways here do no work. Their paces are set by hand, so no check depends on the clock.

#include "batch/runner.hpp"

#include <numeric>

#include "batch/resident.hpp"
#include "bfs/error.hpp"
#include "support/graphs.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

using enum BatchMethod;

struct Chunk {
  BatchMethod method;
  std::size_t first;
  std::size_t count;

  bool operator==(const Chunk&) const = default;
};
using Chunks = std::vector<Chunk>;

struct TwoWays {
  /// A query is guessed to take 1 ms in a pass of 10, and `side_ms` alone.
  Job job(std::size_t queries, double side_ms) {
    return {
        .queries = queries,
        .ways = {{Device::cpu, shared_passes, 10, &shared}, {Device::cpu, side_by_side, 1, &side}},
        .guess =
            [=](const Way& way, std::size_t count) {
              return static_cast<double>(count) *
                     (way.method == shared_passes ? 1e6 : side_ms * 1e6);
            },
        .run = [this](const Way& way, std::size_t first, std::size_t count,
                      Pulse& /*pulse*/) { chunks.push_back({way.method, first, count}); }};
  }

  void run(Job own) {
    Runner runner(resident, Device::cpu, own.queries);
    runner.run(std::move(own));
  }

  Resident resident{path_graph(2).build(), {}};
  Pace shared;
  Pace side;
  Chunks chunks;
};

TEST_CASE_FIXTURE(TwoWays, "with nothing measured, the guess decides") {
  run(job(100, 2));
  CHECK(chunks == Chunks{{shared_passes, 0, 100}});
  CHECK(resident.info().method == shared_passes);
}

TEST_CASE_FIXTURE(TwoWays, "what was measured overrules the guess") {
  shared = {.ns = 30, .guessed_ns = 1};
  side = {.ns = 1, .guessed_ns = 1};
  run(job(50, 2));
  CHECK(chunks == Chunks{{side_by_side, 0, 50}});
}

TEST_CASE_FIXTURE(TwoWays, "a close rival gets one round, if the job is long enough to repay it") {
  shared = {.ns = 1, .guessed_ns = 1};
  SUBCASE("close") {
    run(job(100, 2));
    CHECK(chunks.front() == Chunk{side_by_side, 0, 1});
  }
  SUBCASE("far") {
    run(job(100, 5));
    CHECK(chunks == Chunks{{shared_passes, 0, 100}});
  }
  SUBCASE("short") {
    run(job(10, 2));
    CHECK(chunks == Chunks{{shared_passes, 0, 10}});
  }
}

TEST_CASE_FIXTURE(TwoWays, "a way that does not fit is left out") {
  Job own = job(20, 2);
  own.prepare = [](const Way& way) {
    return way.method == shared_passes ? Fit{0, true} : Fit{1, false};
  };
  run(own);
  CHECK(chunks == Chunks{{side_by_side, 0, 20}});
  own.prepare = [](const Way& /*way*/) { return Fit{0, true}; };
  CHECK_THROWS_AS(run(own), std::bad_alloc);
}

TEST_CASE_FIXTURE(TwoWays, "a chunk that overruns is given up, and goes another way") {
  Job own = job(20, 2);
  own.run = [plain = own.run](const Way& way, std::size_t first, std::size_t count, Pulse& pulse) {
    while (way.method == shared_passes) pulse.check();
    plain(way, first, count, pulse);
  };
  run(own);
  CHECK(chunks == Chunks{{side_by_side, 0, 20}});
}

TEST_CASE_FIXTURE(TwoWays, "a pause in one chunk does not condemn a way") {
  Job own = job(1, 100);
  own.run = [](const Way&, std::size_t, std::size_t, Pulse&) {
    std::this_thread::sleep_for(std::chrono::milliseconds(150));
  };
  run(own);
  run(job(10, 100));
  CHECK(chunks == Chunks{{shared_passes, 0, 10}});
  CHECK(!side.is_known());
}

TEST_CASE("small searches that lie apart are not guessed to share a pass on the CPU") {
  constexpr NodeId kNodes = 1 << 14;
  constexpr NodeId kPiece = 16;
  std::vector<Edge> pieces(kNodes);
  for (NodeId v = 0; v < kNodes; ++v) pieces[v] = {v, v / kPiece * kPiece};
  std::vector<NodeId> sources;
  for (NodeId v = 0; v < kNodes; v += 2 * kPiece) sources.push_back(v);
  for (const auto& [graph, max_depth] :
       {std::pair(path_graph(kNodes).build(), Depth{32}),
        std::pair(Graph::from_edges(kNodes, pieces).undirected(), kUnreached)}) {
    BatchSearcher searcher(graph, {.device = Device::cpu, .threads = 1});
    searcher.centrality(sources, max_depth);
    CHECK(searcher.info().method == side_by_side);
  }
}

TEST_CASE("a survey counts only the searches that get to a node within their limit") {
  constexpr NodeId kNodes = 1000;
  constexpr Depth kHops = 20;
  Resident resident(path_graph(kNodes).build().undirected(), {.device = Device::cpu});
  const std::optional<Survey> survey = Survey::around(0, resident);
  if (!survey) throw std::logic_error("a path is large enough to survey");
  std::vector<NodeId> all(kNodes);
  std::iota(all.begin(), all.end(), 0);
  CHECK(survey->reach(all).nodes == kNodes);
  const Reach limited = survey->reach(all, kHops);
  CHECK(limited.levels == kHops + 1);
  CHECK(limited.nodes == doctest::Approx(2 * kHops + 1).epsilon(0.05));
  // Two searches arrive at each level, one from either side.
  CHECK(survey->overlap(all, kNodes, kHops).arrivals ==
        doctest::Approx(kNodes / 2.0).epsilon(0.05));
}

TEST_CASE("a chunk that never ends can be cancelled") {
  int reports = 0;
  Resident resident(path_graph(2).build(),
                    {.progress = [&](std::uint64_t, std::uint64_t) { return ++reports < 2; }});
  Pace pace;
  const auto endless = [](const Way&, std::size_t, std::size_t, Pulse& pulse) {
    while (true) pulse.check();
  };
  CHECK_THROWS_AS(Runner(resident, Device::cpu, 1)
                      .run({.queries = 1,
                            .ways = {{Device::cpu, one_by_one, 1, &pace}},
                            .guess = [](const Way&, std::size_t) { return 1.0; },
                            .run = endless}),
                  Cancelled);
}

TEST_CASE("every method heeds the pulse, and adds nothing of what it gave up") {
  const Graph path = path_graph(40'000).build();
  const std::vector<NodeId> sources{0, 1};
  for (const BatchMethod method : {shared_passes, side_by_side, one_by_one}) {
    Resident resident(path, {});
    BatchEngine& engine = resident.engine(Device::cpu);
    Pulse late([] {}, Pulse::Clock::now());
    Histogram histogram;
    engine.prepare({method, 2});
    CHECK_THROWS_AS(engine.search({.sources = sources, .histogram = &histogram, .pulse = &late}),
                    Pulse::Interrupted);
    engine.search({.sources = sources, .max_depth = 2, .histogram = &histogram});
    CHECK(histogram.counts.size() == 3);
    CHECK(histogram.counts[2] == 2);
  }
}

}  // namespace
}  // namespace bfs::test
