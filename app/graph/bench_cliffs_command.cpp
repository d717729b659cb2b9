// bfs bench cliffs: looks for jobs on which the automatic choices are far from the best.

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <random>

#include "base/arithmetic.hpp"
#include "batch/cpu/queue_search.hpp"
#include "common/gpu.hpp"
#include "common/options.hpp"
#include "common/printing.hpp"
#include "graph/batch_job.hpp"
#include "graph/commands.hpp"
#include "graph/graph_input.hpp"

namespace bfs::app {
namespace {

struct CliffsArguments {
  BatchOptions batch;
  unsigned cases = 24;
  unsigned scale = 17;
  std::uint32_t seed = 1;
  Depth max_depth = kUnreached;
};

enum class Task : std::uint8_t { centrality, hops, pairs, one_source, one_target };

struct CliffCase {
  std::string name;
  Graph graph;
  Task task;
  Depth max_depth = kUnreached;
  std::vector<NodeId> sources{};
  std::vector<Pair> pairs{};
};

/// One to three shapes side by side, each of up to 2^scale nodes or in many small copies.
Graph random_union(std::mt19937& random, unsigned scale, std::string& name) {
  constexpr std::array kKinds{"kron", "uniform", "maze",       "mesh", "star",   "lollipop",
                              "road", "chip",    "smallworld", "tree", "social", "web"};
  constexpr unsigned kCopyScale = 8;
  std::vector<Edge> edges;
  NodeId nodes = 0;
  for (auto parts = 1 + random() % 3; parts > 0; --parts) {
    const std::string kind = kKinds.at(random() % kKinds.size());
    const auto whole = static_cast<unsigned>(scale - random() % 3);
    const unsigned own = random() % 5 == 0 ? kCopyScale : whole;
    const unsigned sides = kind == "maze" ? 2 : 3;
    const std::string shape =
        fmt::format("{}:{}", kind, kind == "maze" || kind == "mesh" ? 1U << own / sides : own);
    const Graph part =
        generate_or_load(shape, {.seed = static_cast<std::uint32_t>(random())}, {}, {}).graph;
    for (unsigned copy = 0; copy < 1U << (whole - own); ++copy, nodes += part.node_count()) {
      for (NodeId u = 0; u < part.node_count(); ++u) {
        for (const NodeId v : part.out()[u]) edges.push_back({nodes + u, nodes + v});
      }
    }
    name += fmt::format("{}{}{}", name.empty() ? "" : " + ", shape,
                        own == whole ? "" : fmt::format(" x {}", 1U << (whole - own)));
  }
  return Graph::from_edges(nodes, edges).undirected();
}

CliffCase random_case(std::uint32_t seed, const CliffsArguments& arguments) {
  constexpr std::array kTasks{"centrality", "hops", "pairs", "pairs with one source",
                              "pairs with one target"};
  constexpr std::array kOrders{"shuffled", "ascending", "descending"};
  std::mt19937 random(seed);
  std::string name;
  const Graph graph = random_union(random, arguments.scale, name);
  const std::size_t task = random() % kTasks.size();
  const std::size_t order = random() % kOrders.size();
  const std::size_t count = std::size_t{64} << 3 * (random() % 3);
  CliffCase job{fmt::format("{}; {} of {}, {}", name, kTasks.at(task), count, kOrders.at(order)),
                graph, static_cast<Task>(task)};
  if (job.task == Task::centrality) job.max_depth = arguments.max_depth;
  if (job.task == Task::hops) job.max_depth = 1;
  const auto any_node = [&] { return static_cast<NodeId>(random() % graph.node_count()); };
  while (job.sources.size() < count) job.sources.push_back(any_node());
  if (order > 0) std::ranges::sort(job.sources);
  if (order > 1) std::ranges::reverse(job.sources);
  const NodeId shared = any_node();
  for (const NodeId v : job.sources) {
    const NodeId other = job.task == Task::pairs ? any_node() : shared;
    job.pairs.push_back(job.task == Task::one_source ? Pair{other, v} : Pair{v, other});
  }
  return job;
}

/// Returns a hash of the results.
std::uint64_t answer(const CliffCase& job, BatchSearcher& searcher) {
  std::uint64_t hash = 0;
  if (job.task == Task::centrality) {
    for (const Centrality& one : searcher.centrality(job.sources, job.max_depth).by_source)
      hash = mix(hash + one.depth_sum);
  } else if (job.task == Task::hops) {
    const auto add = [&](std::size_t /*position*/, auto found) {
      hash = mix(hash + found.size() + found.back().node);
    };
    searcher.distances(job.sources, add, job.max_depth);
  } else {
    for (const Depth distance : searcher.pair_distances(job.pairs)) hash = mix(hash + distance);
  }
  return hash;
}

struct Timing {
  double ms = std::numeric_limits<double>::infinity();
  std::optional<std::uint64_t> hash;
  BatchMethod method = BatchMethod::automatic;
};

/// The best of at least three calls. Short ones are repeated for a while, so that every method has
/// by then learned what it can of the graph. A call that outlasts `patience_ms` ends the timing.
Timing time_method(const CliffCase& job, BatchOptions options, BatchMethod method,
                   double patience_ms) {
  constexpr double kLeastMs = 50;
  Stopwatch watch;
  double ms = 0;
  double all_ms = 0;
  options.method = method;
  options.progress = [&](std::uint64_t /*done*/, std::uint64_t /*total*/) {
    return (ms += watch.lap_ms()) < patience_ms;
  };
  BatchSearcher searcher(job.graph, options);
  Timing timing;
  try {
    for (int call = 0; call < 3 || all_ms < kLeastMs; ++call) {
      watch.lap_ms();
      ms = 0;
      timing.hash = answer(job, searcher);
      ms += watch.lap_ms();
      all_ms += ms;
      timing.ms = std::min(timing.ms, ms);
      timing.method = searcher.info().method;
    }
  } catch (const Cancelled&) {
    return timing;
  }
  return timing;
}

/// A whole search for each query, scaled from a sample.
double plain_loop_ms(const CliffCase& job) {
  constexpr std::size_t kSamples = 32;
  cpu::QueueSearch search(job.graph.out());
  Stopwatch watch;
  for (std::size_t i = 0; i < kSamples; ++i) {
    const Pair& pair = job.pairs[i * job.pairs.size() / kSamples];
    search.search({.sources = {&pair.source, 1}, .max_depth = job.max_depth});
  }
  return watch.lap_ms() * static_cast<double>(job.pairs.size()) / kSamples;
}

void bench_cliffs(CliffsArguments arguments) {
  using enum BatchMethod;
  constexpr double kFirstCallMs = 200;
  resident_device(arguments.batch.device);
  std::pair<double, std::string> worst_to_forced;
  std::pair<double, std::string> worst_to_plain;
  fmt::print("{:>10}{:>9}{:>9}{:>9}  {:<15}{}\n", "seed", "auto", "/ forced", "/ plain",
             "best forced", "job");
  for (unsigned i = 0; i < arguments.cases; ++i) {
    const std::uint32_t seed = arguments.seed + i;
    const CliffCase job = random_case(seed, arguments);
    const Timing own = time_method(job, arguments.batch, automatic, Timing().ms);
    Timing best;
    for (const BatchMethod method : {shared_passes, side_by_side, one_by_one}) {
      const Timing forced = time_method(job, arguments.batch, method, 2 * own.ms + kFirstCallMs);
      if (forced.hash && forced.hash != own.hash)
        throw CheckFailed("two methods disagree on " + job.name);
      if (forced.ms < best.ms) best = forced;
    }
    const double to_plain = own.ms / plain_loop_ms(job);
    const std::string name = fmt::format("seed {}: {}", seed, job.name);
    worst_to_forced = std::max(worst_to_forced, {own.ms / best.ms, name});
    worst_to_plain = std::max(worst_to_plain, {to_plain, name});
    fmt::print("{:>10}{:>9}{:>9.2f}{:>9.2f}  {:<15}{}\n", seed, format_time(own.ms),
               own.ms / best.ms, to_plain, best.hash ? method_name(best.method) : "none in time",
               job.name);
    std::fflush(stdout);
  }
  fmt::print("Worst against a forced method: {:.2f}, {}\n", worst_to_forced.first,
             worst_to_forced.second);
  fmt::print("Worst against a plain queue search on one thread: {:.2f}, {}\n", worst_to_plain.first,
             worst_to_plain.second);
}

}  // namespace

void add_bench_cliffs_command(CLI::App& bench) {
  const auto arguments = std::make_shared<CliffsArguments>();
  CLI::App& command = *bench.add_subcommand(
      "cliffs", "Look for random jobs on which the automatic choices are slow");
  add_number(command, "--cases", arguments->cases, 1, kMostRuns, "How many jobs (default: 24)");
  add_number(command, "--scale", arguments->scale, 10, 24,
             "Each shape has up to 2^N nodes (default: 17)");
  add_number(command, "--max-depth", arguments->max_depth, 0, kMaxNodes,
             "Stop the searches of centrality at this depth");
  add_seed_option(command, arguments->seed);
  add_device_options(command, arguments->batch.device, &arguments->batch.gpu,
                     "auto (the default) takes the GPU if there is one");
  add_threads_option(command);
  command.footer("Example:\n  bfs bench cliffs --device cpu --seed 7 --cases 1");
  command.callback([arguments] { bench_cliffs(*arguments); });
}

}  // namespace bfs::app
