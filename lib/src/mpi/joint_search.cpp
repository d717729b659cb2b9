// One search over many ranks, a level at a time. Only a node's owner claims it, by the keys of
// search/key.hpp, so the result is that of one process.
//
// Bottom-up, the ranks join their bitmaps of reached nodes, and each looks for its own nodes'
// parents. Top-down, which is chosen only for few edges, each arc out of the frontier goes to its
// target's owner. So a rank needs its own rows and no other index of them.

#include <array>
#include <optional>

#include "base/stopwatch.hpp"
#include "gpu/device_choice.hpp"
#include "graph/degree_profile.hpp"
#include "mpi/part_engine.hpp"
#include "search/search_engine.hpp"

namespace bfs::mpi {
namespace {

std::unique_ptr<PartEngine> make_part_engine(const GraphPart& part,
                                             const SearcherOptions& options) {
  return on_device(
      options.device, true, [&] { return make_gpu_part(part, options.gpu); },
      [&](const std::string& why) {
        Stopwatch watch;
        std::unique_ptr<PartEngine> engine = make_cpu_part(part);
        engine->info.prepare_ms = watch.lap_ms();
        engine->info.fallback_reason = why;
        return engine;
      });
}

DegreeProfile profile_degrees(const World& world, const GraphPart& part, EdgeCount arcs) {
  std::vector<std::uint64_t> sampled(part.all_nodes() == 0 ? 0 : DegreeProfile::kSamples);
  for (unsigned i = 0; i < sampled.size(); ++i) {
    const NodeId v = DegreeProfile::sampled_node(i, part.all_nodes());
    if (part.owns(v)) sampled[i] = part.rows.in()[v - part.first].size();
  }
  world.sum_each(sampled);
  return DegreeProfile::of(std::vector<NodeId>(sampled.begin(), sampled.end()), arcs,
                           static_cast<NodeId>(world.sum(enterable_nodes(part.rows))));
}

class JointSearch final : public SearchEngine {
 public:
  JointSearch(World& world, const GraphPart& part, const SearcherOptions& options);

  [[nodiscard]] std::unique_ptr<SearchEngine> fork() const override {
    throw Error("the ranks share one search at a time");
  }
  std::span<const Visit> visits() override { return engine_->visits(); }
  std::span<const std::int8_t> outputs() override { return {}; }
  std::vector<NodeId> level_sizes() override { return level_sizes_; }
  std::vector<SearchPhase> phases() override { return phases_; }

 private:
  /// Of all ranks.
  struct Totals {
    NodeId nodes;
    std::optional<EdgeCount> edges;  // known once the frontier is listed
    bool has_target;
    std::uint64_t bytes;
  };

  double run(const Query& query) override;
  void traverse(const Query& query);
  Totals add_up(NodeId nodes, std::optional<EdgeCount> edges, std::uint64_t bytes, NodeId target);
  Totals push(Depth depth, NodeId target);
  Totals pull(Depth depth, NodeId target);
  [[nodiscard]] bool prefers_bottom_up(float edges, NodeId reached) const;

  World& world_;
  GraphPart part_;
  Direction direction_;
  std::unique_ptr<PartEngine> engine_;
  bool is_on_gpus_;
  EdgeCount arcs_;
  DegreeProfile degrees_;
  std::vector<int> word_bounds_;
  std::vector<NodeId> level_sizes_;
  std::vector<SearchPhase> phases_;
};

JointSearch::JointSearch(World& world, const GraphPart& part, const SearcherOptions& options)
    : SearchEngine(part.all_nodes()),
      world_(world),
      part_(part),
      direction_(options.direction),
      engine_(make_part_engine(part, options)),
      is_on_gpus_(world.sum(engine_->info.device == Device::gpu ? 1 : 0) == world.size()),
      arcs_(part.size().arcs),
      degrees_(profile_degrees(world, part, arcs_)) {
  info = engine_->info;
  for (const NodeId start : part.ranges.starts) {
    word_bounds_.push_back(static_cast<int>(ceil_div(start, Ranges::kAlignment)));
  }
}

double JointSearch::run(const Query& query) {
  double ms = 0;
  world_.in_lockstep([&] {
    Stopwatch watch;
    traverse(query);
    ms = watch.lap_ms();
  });
  return ms;
}

void JointSearch::traverse(const Query& query) {
  std::vector<NodeId> sources;
  for (const NodeId source : query.sources) {
    if (part_.owns(source)) sources.push_back(source - part_.first);
  }
  const FrontierSize own = engine_->start(sources);
  Totals level = add_up(own.nodes, own.edges, 0, query.target);
  NodeId reached = 0;
  level_sizes_.clear();
  phases_.clear();

  for (Depth depth = 0; level.nodes > 0; ++depth) {
    level_sizes_.push_back(level.nodes);
    if (depth == query.max_depth || level.has_target) break;
    Stopwatch watch;
    const float guess = static_cast<float>(level.nodes) * degrees_.guess_degree(reached);
    reached += level.nodes;
    if (!level.edges && !prefers_bottom_up(guess, reached))
      level.edges = world_.sum(engine_->list());
    const bool goes_up =
        !level.edges || prefers_bottom_up(static_cast<float>(*level.edges), reached);
    level = goes_up ? pull(depth + 1, query.target) : push(depth + 1, query.target);
    phases_.push_back({goes_up ? "pull" : "push", depth, watch.lap_ms(), level.bytes});
  }
}

JointSearch::Totals JointSearch::add_up(NodeId nodes, std::optional<EdgeCount> edges,
                                        std::uint64_t bytes, NodeId target) {
  const bool has_target = part_.owns(target) && engine_->has_reached(target - part_.first);
  std::array<std::uint64_t, 4> sums{nodes, edges.value_or(0), has_target ? 1U : 0U, bytes};
  world_.sum_each(sums);
  return {static_cast<NodeId>(sums[0]), edges ? std::optional(sums[1]) : std::nullopt, sums[2] != 0,
          sums[3]};
}

JointSearch::Totals JointSearch::push(Depth depth, NodeId target) {
  const std::span<const Edge> leaving = engine_->push(depth);
  world_.deliver(
      leaving, [&](Edge arc) { return part_.ranges.owner(arc.to); },
      [&](std::span<const Edge> arcs) { engine_->claim(arcs, depth); });
  const FrontierSize own = engine_->end_push();
  return add_up(own.nodes, own.edges, leaving.size_bytes(), target);
}

JointSearch::Totals JointSearch::pull(Depth depth, NodeId target) {
  PartEngine::Join join;
  if (world_.size() > 1)
    join = [&](std::span<std::uint64_t> words) { world_.join(words, word_bounds_); };
  const int own_words = word_bounds_[world_.rank() + 1] - word_bounds_[world_.rank()];
  const auto others = static_cast<std::uint64_t>(word_bounds_.back() - own_words);
  return add_up(engine_->pull(depth, join), std::nullopt, others * sizeof(std::uint64_t), target);
}

bool JointSearch::prefers_bottom_up(float edges, NodeId reached) const {
  if (direction_ != Direction::automatic) return direction_ == Direction::bottom_up;
  // This bounds the memory of the arcs under way.
  constexpr float kFewEdges = 1 << 16;
  if (edges > std::max(kFewEdges, static_cast<float>(arcs_) / 24)) return true;
  // Costs, in bitmap probes. Every rank takes in the whole bitmap.
  const float row = is_on_gpus_ ? 0.4F : 6;
  const float claim = is_on_gpus_ && world_.size() > 1 ? 500 : 8;
  const float bitmap_node = is_on_gpus_ && world_.size() > 1 ? 2 : 0.02F;
  const float open = degrees_.open_nodes(reached);
  const float bitmaps = static_cast<float>(part_.all_nodes()) * static_cast<float>(world_.size());
  return bitmaps * bitmap_node + open * row + degrees_.expected_probes(edges, open) < edges * claim;
}

}  // namespace

Searcher joint_searcher(World& world, const GraphPart& part, const SearcherOptions& options) {
  return SearchEngine::wrap(std::make_shared<JointSearch>(world, part, options));
}

}  // namespace bfs::mpi
