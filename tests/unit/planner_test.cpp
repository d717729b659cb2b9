// The GPU search's planner, on a model of the grid that knows only the levels' sizes.

#include "search/gpu/planner.hpp"

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "search/gpu/slice_plan.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

using cuda::Move;
using Moves = std::vector<Move>;

/// Answers each move as the kernel would, and checks that what the move needs is there.
struct Grid {
  std::vector<unsigned> levels;
  unsigned degree = 4;
  cuda::SearchTuning tuning{.window_nodes = 1 << 30, .blocks = 132};
  Depth max_depth = kUnreached;
  Depth target = kUnreached;
  Depth hub = kUnreached;  // a sprint gives up at this level

  Depth depth = 0;
  bool is_listed = false;
  bool bitmap_is_current = true;
  bool keys_are_reset = false;
  bool is_cleared = false;  // for the next push

  [[nodiscard]] unsigned size(Depth at) const { return at < levels.size() ? levels[at] : 0; }
  [[nodiscard]] unsigned reached(Depth through) const {
    const auto count = std::min<std::ptrdiff_t>(std::ssize(levels), through + 1);
    return std::accumulate(levels.begin(), levels.begin() + count, 0U);
  }
  [[nodiscard]] NodeId nodes() const { return reached(static_cast<Depth>(levels.size())); }

  /// No move may claim a key that is left from the last search.
  void check_keys(Move move, bool resets_late) {
    if (move == Move::push) CHECK((keys_are_reset || is_cleared));
    if (move == Move::spread || move == Move::sprint || move == Move::rewind) CHECK(keys_are_reset);
    is_cleared = move == Move::seed || move == Move::clear;
    keys_are_reset |= move == Move::reset || move == Move::pull || move == Move::gather ||
                      (move == Move::seed && !resets_late);
  }

  cuda::MoveOutcome make(const cuda::Planner& plan) {
    cuda::MoveOutcome outcome{
        .listed = {}, .found = 0, .exact_depth = kUnreached, .target_depth = kUnreached};
    if (plan.move == Move::rewind) {
      CHECK(plan.depth <= depth);
      depth = plan.depth;
    }
    REQUIRE(plan.depth == depth);
    switch (plan.move) {
      case Move::seed:
      case Move::rewind:
        outcome.found = reached(depth);
        is_listed = bitmap_is_current = true;
        break;
      case Move::push:
        CHECK(is_listed);
        outcome.found = size(++depth);
        break;
      case Move::sprint:
        CHECK(is_listed);
        CHECK(plan.list.rows <= tuning.blocks * cuda::kSprintShare);
        if (hub >= depth && hub < depth + plan.pace.levels()) outcome.exact_depth = hub;
        depth += plan.pace.levels();
        bitmap_is_current = false;
        break;
      case Move::scatter:
        CHECK(is_listed);
        break;
      case Move::spread:
      case Move::gather:
      case Move::pull:
        CHECK(bitmap_is_current);
        if (plan.move == Move::gather && plan.window_start + tuning.window_nodes < nodes()) break;
        outcome.found = size(++depth);
        is_listed = false;
        break;
      case Move::list:
        CHECK_FALSE(is_listed);
        is_listed = true;
        break;
      default:
        break;
    }
    if (is_listed) outcome.listed = {size(depth), EdgeCount{size(depth)} * degree};
    if (target <= depth) outcome.target_depth = target;
    return outcome;
  }

  Moves search() {
    const auto mean = static_cast<float>(degree);
    auto limits = cuda::PlanLimits::of(tuning, nodes(), {nodes(), mean, mean, mean});
    limits.max_depth = max_depth;
    cuda::Planner plan{};
    Moves moves;
    for (plan.start(); plan.move != Move::done; plan.advance(limits, make(plan))) {
      moves.push_back(plan.move);
      check_keys(plan.move, limits.resets_late);
      REQUIRE(moves.size() < 20 * levels.size() + 20);
      CHECK(plan.list_start + plan.list.rows <= nodes());
    }
    CHECK(keys_are_reset);
    return moves;
  }
};

TEST_CASE("the planner pushes small levels and pulls the wide ones, which resets the keys") {
  Grid grid{.levels = {1, 32, 1000, 1'000'000, 3'000'000, 100}, .degree = 32};
  using enum Move;
  CHECK(grid.search() == Moves{seed, push, clear, push, clear, push, pull, pull, spread});
}

TEST_CASE("the planner scatters a wide top-down level, a window at a time") {
  Grid grid{.levels = {1'000'000, 3'000'000}, .degree = 32, .max_depth = 1};
  grid.tuning.may_pull = false;
  grid.tuning.window_nodes = 2'000'000;
  using enum Move;
  CHECK(grid.search() == Moves{seed, scatter, gather, scatter, gather});
}

TEST_CASE("the planner spreads the middling levels of a sparse graph") {
  Grid grid{.levels = {1, 100'000, 100'000, 100'000, 8'000'000}, .degree = 4, .max_depth = 4};
  using enum Move;
  CHECK(grid.search() == Moves{seed, push, spread, spread, spread});
}

TEST_CASE("the planner turns from a spread to a pull if the marks hid a large hub") {
  constexpr NodeId kNodes = 1 << 22;
  const auto limits = cuda::PlanLimits::of({.window_nodes = kNodes}, kNodes, {kNodes, 2, 2, 2});
  const auto after_hub = [&](EdgeCount degree) {
    cuda::Planner plan{};
    plan.start();
    plan.advance(limits, {{1, 1}, 1, kUnreached, kUnreached});
    plan.advance(limits, {{}, 1, kUnreached, kUnreached});
    REQUIRE((plan.move == Move::spread && plan.depth == 1));
    plan.advance(limits, {{1, degree}, 0, kUnreached, kUnreached});
    CHECK(plan.depth == 1);
    CHECK(plan.list.edges == degree);  // the hub is what is left of the frontier
    return plan.move;
  };
  CHECK(after_hub(5000) == Move::spread);
  CHECK(after_hub(kNodes - 1) == Move::pull);
}

TEST_CASE("the planner sprints through a deep graph, and rewinds to a hub") {
  const Grid path{.levels = std::vector<unsigned>(5000, 200), .degree = 5};
  Moves moves = Grid{.levels = path.levels, .degree = 4}.search();
  CHECK(std::ranges::count(moves, Move::sprint) > 5000 / 64);  // among short rows they are shorter
  CHECK(moves.size() < 100);
  moves = Grid(path).search();
  CHECK(moves.size() < 60);
  CHECK(std::ranges::count(moves, Move::rewind) == 0);

  Grid with_hub = path;
  with_hub.hub = 1000;
  moves = with_hub.search();
  const auto rewind = std::ranges::find(moves, Move::rewind);
  REQUIRE(std::ranges::count(moves, Move::rewind) == 1);
  CHECK(rewind[-1] == Move::sprint);
  CHECK(rewind[1] == Move::spread);
}

TEST_CASE("the planner finishes long rows before it ends a pull") {
  auto tuning = cuda::SearchTuning::for_direction(Direction::bottom_up);
  tuning.window_nodes = 256;
  const auto limits = cuda::PlanLimits::of(tuning, 100, {100, 4, 4, 4});
  cuda::Planner plan{};
  plan.start();
  plan.advance(limits, {{1, 4}, 1, kUnreached, kUnreached});
  REQUIRE(plan.move == Move::pull);
  plan.advance(limits, {{2, 9000}, 0, kUnreached, kUnreached});
  CHECK((plan.move == Move::pull_long && plan.depth == 0 && plan.long_rows.edges == 9000));
  plan.advance(limits, {{}, 2, kUnreached, kUnreached});
  CHECK((plan.move == Move::pull && plan.depth == 1 && plan.bitmap == 1));
}

TEST_CASE("slices cover the nodes in the fewest rounds, and a graph that is too large has none") {
  using cuda::kArcsInRound;
  const auto plan_of = [](const std::vector<EdgeCount>& degrees, unsigned most_slices) {
    std::vector<EdgeCount> offsets{0};
    std::partial_sum(degrees.begin(), degrees.end(), std::back_inserter(offsets));
    return cuda::SlicePlan::of(offsets, most_slices);
  };
  const std::vector<EdgeCount> even(8, kArcsInRound / 2);
  CHECK(plan_of(even, 100).starts == std::vector<NodeId>{0, 2, 4, 6, 8});
  CHECK(plan_of(even, 4).rounds == 1);
  CHECK(plan_of(even, 3).starts == std::vector<NodeId>{0, 4, 8});

  const auto with_hub = plan_of({1, EdgeCount{3} * kArcsInRound, 0, 1}, 100);
  CHECK(with_hub.rounds == 3);
  CHECK(with_hub.starts == std::vector<NodeId>{0, 1, 3, 4});

  CHECK(plan_of({EdgeCount{cuda::kMostRounds} * kArcsInRound + 1}, 100).rounds == 0);
  CHECK(plan_of(std::vector<EdgeCount>(cuda::kMostSliceNodes), 1).rounds > 0);
  CHECK(plan_of(std::vector<EdgeCount>(cuda::kMostSliceNodes + 1), 1).rounds == 0);
}

TEST_CASE("the planner makes only legal moves, and stops at the right level") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const auto below = [&](std::size_t limit) { return static_cast<unsigned>(random() % limit); };
    Grid grid{.levels = {}, .degree = 1 + below(40)};
    for (unsigned stretches = 1 + below(5); stretches > 0; --stretches) {
      const unsigned scale = below(22);
      grid.levels.insert(grid.levels.end(), 1 + below(scale > 12 ? 3 : 80), 1U << scale);
    }
    grid.tuning.window_nodes = 1 + grid.nodes() / (1 + below(3));
    grid.tuning.may_pull = seed % 3 != 0;
    grid.tuning.late_reset_nodes = 0;
    grid.tuning.calm_levels = seed % 7;
    if (seed % 4 == 1) grid.max_depth = below(grid.levels.size());
    if (seed % 4 == 2) grid.target = below(grid.levels.size());
    if (seed % 5 < 2) grid.hub = below(grid.levels.size());
    grid.search();
    const Depth stop = std::min(grid.max_depth, grid.target);
    CHECK((stop == kUnreached ? grid.depth >= grid.levels.size() : grid.depth == stop));
  }
}

}  // namespace
}  // namespace bfs::test
