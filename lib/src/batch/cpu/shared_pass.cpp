#include "batch/cpu/shared_pass.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/parallel.hpp"

namespace bfs::cpu {
namespace {

/// If fewer than one arc in so many leave the changed nodes, only their neighbors are tried.
constexpr EdgeCount kNarrowShare = 4;

/// An arc's work here, in the items of ThreadScope::for_job.
constexpr EdgeCount kItemsPerArc = 16;

constexpr std::size_t kMarkedWordsPerPiece = 256;

}  // namespace

SharedPass::SharedPass(const Graph& graph, VectorWidth vectors)
    : graph_(graph),
      vectors_(vectors),
      masks_{Buffer<Mask>(graph.node_count()), Buffer<Mask>(graph.node_count())},
      open_(ceil_div<std::size_t>(graph.node_count(), 64)),
      near_(open_.size()) {
  changed_.fill(open_);
}

void SharedPass::reset() {
  const Rows in = graph_.in();
  const auto scope = ThreadScope::for_job(graph_.node_count() * kItemsPerArc);
  for_each_index(open_.size(), kMarkedWordsPerPiece, [&](std::size_t word) {
    std::uint64_t enterable = 0;
    for (std::size_t v = word * 64; v < std::min(masks_[0].size(), (word + 1) * 64); ++v) {
      masks_[0][v] = masks_[1][v] = {};
      enterable |= static_cast<std::uint64_t>(in.offsets[v] != in.offsets[v + 1]) << v % 64;
    }
    open_[word] = enterable;
    changed_[0][word] = 0;
  });
}

void SharedPass::mark_near(const std::uint64_t* changed) {
  std::ranges::fill(near_, 0);
  const Rows out = graph_.out();
  std::uint64_t* const near = near_.data();
  const bool is_alone = thread_count() == 1;
  for_each_index(near_.size(), kMarkedWordsPerPiece, [&](std::size_t word) {
    for_each_bit(changed[word], [&](std::size_t u) {
      for (const NodeId v : out[static_cast<NodeId>(word * 64 + u)]) {
        const std::uint64_t bit = std::uint64_t{1} << v % 64;
        const std::atomic_ref<std::uint64_t> shared(near[v / 64]);
        if (is_alone) {
          near[v / 64] |= bit;
        } else if ((shared.load(std::memory_order_relaxed) & bit) == 0) {
          shared.fetch_or(bit, std::memory_order_relaxed);
        }
      }
    });
  });
}

PassFinds SharedPass::pull_level(const PassLevel& level) {
  PassFinds all;
  std::mutex mutex;
  std::atomic<std::size_t> next_word = 0;
  in_parallel(thread_count(), [&](unsigned /*worker*/) {
    const PassFinds own = pull(vectors_, level, open_.size(), next_word);
    const std::scoped_lock lock(mutex);
    std::ranges::transform(all.by_search, own.by_search, all.by_search.begin(), std::plus());
    all.changed_arcs += own.changed_arcs;
  });
  return all;
}

void SharedPass::search(const Searches& searches) {
  const std::size_t count = searches.sources.size();
  const std::vector<Depth> starts = searches.starts();
  std::vector<Centrality> totals(count);
  PassFinds finds;
  reset();
  for (Depth at = 0;; ++at) {
    PassLevel level{.live = {},
                    .in = graph_.in(),
                    .out = graph_.out(),
                    .now = masks_[at % 2].data(),
                    .next = masks_[1 - at % 2].data(),
                    .changed = changed_[at % 2].data(),
                    .changed_next = changed_[1 - at % 2].data(),
                    .open = open_.data(),
                    .near = nullptr,
                    .has_new_sources = false,
                    .matrix = searches.matrix,
                    .starts = starts.data(),
                    .level = at};
    bool goes_on = false;
    for (std::size_t i = 0; i < count; ++i) {
      const NodeId source = searches.sources[i];
      const Depth depth = at - std::min(at, starts[i]);
      if (at == starts[i]) {
        masks_[at % 2][source].set(i);
        changed_[at % 2][source / 64] |= std::uint64_t{1} << source % 64;
        finds.changed_arcs += graph_.out()[source].size();
        level.has_new_sources = true;
        if (searches.matrix != nullptr) searches.matrix[i * graph_.node_count() + source] = 0;
      } else if (finds.by_search[i] > 0) {
        add_level(totals[i], depth, finds.by_search[i]);
        histogram.add(depth, finds.by_search[i]);
      }
      // One that has yet to start is live too, so that no node is closed to it.
      if (at < starts[i] ||
          ((depth == 0 || finds.by_search[i] > 0) && depth < searches.max_depth)) {
        level.live.set(i);
        goes_on = true;
      }
    }
    if (!goes_on) break;
    searches.check_pulse();

    const auto scope = ThreadScope::for_job(finds.changed_arcs * kItemsPerArc);
    if (finds.changed_arcs < graph_.arc_count() / kNarrowShare) {
      mark_near(level.changed);
      level.near = near_.data();
    }
    finds = pull_level(level);
  }
  for (Centrality& one : totals) add_closeness(one, graph_.node_count());
  if (searches.totals != nullptr) std::ranges::copy(totals, searches.totals);
}

}  // namespace bfs::cpu
