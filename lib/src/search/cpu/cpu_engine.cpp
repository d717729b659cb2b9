// The direction-optimizing search on the CPU: each level goes top-down or bottom-up, whichever is
// expected to be cheaper. Both give the keys of search/key.hpp.

#include "search/cpu/cpu_engine.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "base/parallel.hpp"
#include "base/stopwatch.hpp"
#include "graph/csr.hpp"
#include "graph/degree_profile.hpp"
#include "graph/gates.hpp"
#include "search/cpu/bottom_up.hpp"
#include "search/cpu/top_down.hpp"
#include "search/key.hpp"

namespace bfs::cpu {
namespace {

/// A search of fewer than one node in so many is undone node by node, with no pass over all.
constexpr std::size_t kSmallShare = 32;

/// Shorter rows lie about as close together as heads would.
constexpr float kLeastDegreeForHeads = 10;

class CpuEngine final : public SearchEngine {
 public:
  CpuEngine(const Graph& graph, Direction direction)
      : SearchEngine(graph.node_count()),
        graph_(graph),
        direction_(direction),
        visits_(graph.node_count()),
        top_down_(graph, visits_, 0, graph.node_count()),
        bottom_up_(graph.in(), visits_, 0, graph.node_count()),
        degrees_(DegreeProfile::of(graph, bottom_up_.enterable_nodes())) {
    reset({});
    touched_.emplace();
  }

  [[nodiscard]] std::unique_ptr<SearchEngine> fork() const override {
    return make_engine(graph_, {Device::cpu, info.threads, direction_});
  }

  std::span<const Visit> visits() override {
    return std::span(visits_).first(searched_ ? visits_.size() : 0);
  }
  std::span<const std::int8_t> outputs() override { return outputs_; }
  std::vector<NodeId> level_sizes() override { return level_sizes_; }

 private:
  double run(const Query& query) override {
    const ThreadScope scope(info.threads);
    Stopwatch watch;
    reset(query);
    traverse(query);
    drive_gates(query);
    searched_ = true;
    return watch.lap_ms();
  }

  void reset(const Query& query) {
    const auto reset_piece = [&](std::size_t first, std::size_t last) {
      std::fill(visits_.data() + first, visits_.data() + last, std::bit_cast<Visit>(kUnseen));
      for (std::size_t v = first; v < std::min(last, query.gates.size()); ++v) {
        if (query.gates[v].visited) visits_[v] = std::bit_cast<Visit>(kBlocked);
      }
    };
    if (touched_ && query.gates.empty()) {
      for (const NodeId v : *touched_) visits_[v] = std::bit_cast<Visit>(kUnseen);
    } else {
      for_each_piece(visits_.size(), 1 << 14, reset_piece);
    }
    touched_.reset();
    for (const NodeId source : query.sources) visits_[source] = {source, 0};
  }

  void traverse(const Query& query) {
    top_down_.assign(query.sources);
    NodeId level_size = top_down_.nodes();
    NodeId reached = level_size;
    bool listed = true;  // whether top_down_ holds the frontier, not bottom_up_
    bool bitmap_current = false;
    bool went_up = false;
    std::optional<std::vector<NodeId>> touched;
    if (query.gates.empty()) touched = query.sources;
    level_sizes_.assign(level_size > 0 ? 1 : 0, level_size);

    for (Depth depth = 0; level_size > 0 && depth < query.max_depth; ++depth) {
      if (query.target != kNoNode && visits_[query.target].reached()) break;
      const float guessed_edges =
          static_cast<float>(level_size) * degrees_.guess_degree(reached - level_size);
      const bool is_clearly_up = (!listed || !top_down_.knows_edges()) &&
                                 prefers_bottom_up(guessed_edges, reached, bitmap_current);
      if (!is_clearly_up && !listed) {
        top_down_.assign_difference(bottom_up_.reached(), bottom_up_.reached_before());
        listed = true;
      }
      if (!is_clearly_up &&
          !prefers_bottom_up(static_cast<float>(top_down_.edges()), reached, bitmap_current)) {
        top_down_.advance(depth + 1);
        level_size = top_down_.nodes();
        bitmap_current = false;
      } else {
        if (!bitmap_current) bottom_up_.load(query.gates, query.sources);
        level_size = bottom_up_.advance(depth + 1);
        bitmap_current = went_up = true;
        listed = false;
      }
      reached += level_size;
      if (level_size > 0) level_sizes_.push_back(level_size);
      if (!listed || reached > visits_.size() / kSmallShare) touched.reset();
      if (touched) top_down_.copy_nodes(*touched);
    }
    touched_ = std::move(touched);
    // Only a graph that is searched again and again repays the copy.
    if (went_up && ++searches_up_ == 2 && degrees_.mean_degree > kLeastDegreeForHeads)
      bottom_up_.copy_heads();
  }

  [[nodiscard]] bool prefers_bottom_up(float frontier_edges, NodeId reached,
                                       bool bitmap_current) const {
    if (direction_ != Direction::automatic) return direction_ == Direction::bottom_up;
    // Costs, in bitmap probes.
    constexpr float kClaim = 5;
    constexpr float kRow = 6;
    const float sweep = static_cast<float>(visits_.size()) * (bitmap_current ? 0.02F : 0.2F);
    const float open = degrees_.open_nodes(reached);
    return sweep + open * kRow + degrees_.expected_probes(frontier_edges, open) <
           frontier_edges * kClaim;
  }

  /// Gives each reached gate its output, parents first, and unmarks the blocked nodes.
  void drive_gates(const Query& query) {
    outputs_.assign(query.gates.size(), kNoOutput);
    if (query.gates.empty()) return;
    for (const NodeId source : query.sources) outputs_[source] = query.gates[source].output;
    std::vector<NodeId> waiting;
    for (NodeId v = 0; v < outputs_.size(); ++v) {
      if (query.gates[v].visited && outputs_[v] == kNoOutput) {
        visits_[v] = std::bit_cast<Visit>(kUnseen);
      }
      if (!visits_[v].reached()) continue;
      for (NodeId u = v; outputs_[u] == kNoOutput; u = visits_[u].parent) waiting.push_back(u);
      for (; !waiting.empty(); waiting.pop_back()) {
        const NodeId u = waiting.back();
        const Node& node = query.gates[u];
        outputs_[u] = evaluate(node.gate, outputs_[visits_[u].parent] == 1, node.input) ? 1 : 0;
      }
    }
  }

  Graph graph_;
  Direction direction_;
  Buffer<Visit> visits_;
  std::vector<std::int8_t> outputs_;
  TopDown top_down_;
  BottomUp bottom_up_;
  DegreeProfile degrees_;
  std::vector<NodeId> level_sizes_;
  std::optional<std::vector<NodeId>> touched_;  // by the last search, if that was small
  std::uint64_t searches_up_ = 0;               // that had a bottom-up level
  bool searched_ = false;
};

}  // namespace

std::size_t search_bytes(NodeId nodes) {
  return sizeof(Visit) * nodes + TopDown::most_bytes(nodes) + BottomUp::bytes(nodes);
}

std::unique_ptr<SearchEngine> make_engine(const Graph& graph, const SearcherOptions& options) {
  const auto by_size = threads_for(graph.out());
  const ThreadScope chosen(options.threads);
  Stopwatch watch;
  auto engine = std::make_unique<CpuEngine>(graph, options.direction);
  engine->info.threads = thread_count();
  engine->info.prepare_ms = watch.lap_ms();
  return engine;
}

}  // namespace bfs::cpu
