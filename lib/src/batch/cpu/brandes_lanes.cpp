// The sums of brandes.cpp for 32 sources at once, each in its own lane of a node's vector.
//
// A lane holds zero until its level is over. So when a source comes to a node, the only neighbors
// with a value in its lane are those of the level before, and one vector sum along the row serves
// all lanes. Adding zero is exact, so each lane rounds just as a search alone would.

#include "batch/cpu/brandes_lanes.hpp"

#include <algorithm>
#include <utility>

#include "batch/cpu/pull.hpp"
#include "batch/wide_number.hpp"

namespace bfs::cpu {
namespace {

constexpr std::size_t kArrivalsInPulse = 1 << 10;

/// The sum of the vectors of a row's nodes. Only the `wanted` lanes are sure to be right.
#ifdef __x86_64__
[[gnu::target_clones("avx512f", "avx2", "default")]]
#endif
void sum_lanes(std::span<const NodeId> row, std::uint32_t wanted, const std::uint32_t* published,
               const double* lanes, double* result) {
  constexpr std::size_t kLanes = BrandesLanes::kLanes;
  bool is_first = true;
  do {
    // Most neighbors hold none of the lanes. Listing the others first avoids a branch for each.
    std::array<NodeId, kArcsInPiece> holders;
    std::size_t count = 0;
    const std::span<const NodeId> piece =
        row.first(std::min<std::size_t>(kArcsInPiece, row.size()));
    for (const NodeId v : piece) {
      holders[count] = v;
      count += (published[v] & wanted) != 0 ? 1 : 0;
    }
    row = row.subspan(piece.size());
    std::array<double, kLanes> sum{};
    for (const NodeId v : std::span(holders).first(count)) {
      const double* const own = lanes + v * kLanes;
#pragma GCC unroll 32
      for (std::size_t lane = 0; lane < kLanes; ++lane) sum[lane] += own[lane];
    }
    if (!std::exchange(is_first, false)) {
#pragma GCC unroll 32
      for (std::size_t lane = 0; lane < kLanes; ++lane) sum[lane] += result[lane];
    }
    std::ranges::copy(sum, result);
  } while (!row.empty());
}

}  // namespace

BrandesLanes::BrandesLanes(const Graph& graph)
    : graph_(graph),
      published_(graph.node_count()),
      arriving_(graph.node_count()),
      lanes_(graph.node_count()),
      arrivals_(graph.node_count() * kLanes + 1),
      values_(graph.node_count() * kLanes) {
  std::ranges::fill(lanes_, Lanes{});
  reached_.reserve(graph.node_count());
}

bool BrandesLanes::add(std::span<const NodeId> sources, std::span<const Depth> starts, Tally& tally,
                       Pulse& pulse) {
  std::ranges::copy(sources, sources_.begin());
  const Depth last_start = std::ranges::max(starts);
  arrival_count_ = value_count_ = 0;
  levels_.clear();
  bool fits = true;
  for (Level before{0, 0};
       fits && (before.arrival < arrival_count_ || levels_.size() <= last_start);) {
    const Level level{arrival_count_, value_count_};
    for (std::size_t i = before.arrival; i < level.arrival; ++i) {
      const Arrival from = arrivals_[i];
      for (const NodeId v : graph_.out()[from.node]) reach(v, from.lanes);
    }
    for (std::size_t lane = 0; levels_.size() <= last_start && lane < sources.size(); ++lane) {
      if (starts[lane] == levels_.size()) reach(sources[lane], Mask{1} << lane);
    }
    fits = count_level(level, pulse);
    publish(level, arrival_count_);
    levels_.push_back(before = level);
  }
  clear();
  for (std::size_t end = arrival_count_; fits && !levels_.empty(); levels_.pop_back()) {
    weigh_level(levels_.back(), end, tally, pulse);
    publish(levels_.back(), std::exchange(end, levels_.back().arrival));
  }
  clear();
  return fits;
}

inline void BrandesLanes::reach(NodeId v, Mask lanes) {
  const Mask fresh = lanes & ~published_[v];
  const Mask before = arriving_[v];
  arriving_[v] = before | fresh;
  arrivals_[arrival_count_].node = v;
  arrival_count_ += static_cast<unsigned>(before == 0) & static_cast<unsigned>(fresh != 0);
}

bool BrandesLanes::count_level(Level level, Pulse& pulse) {
  double most = 0;
  for (std::size_t i = level.arrival; i < arrival_count_; ++i) {
    if ((i + 1) % kArrivalsInPulse == 0) pulse.check();
    const NodeId v = arrivals_[i].node;
    const Mask lanes = arrivals_[i].lanes = std::exchange(arriving_[v], 0);
    Lanes paths;
    sum_lanes(graph_.in()[v], lanes, published_.data(), lanes_[0].data(), paths.data());
    for_each_bit(lanes, [&](std::size_t lane) {
      most = std::max(most, paths[lane]);
      values_[value_count_++] = std::max(paths[lane], 1.0);  // only a source has no path to it
    });
  }
  return !is_large(most);
}

void BrandesLanes::weigh_level(Level level, std::size_t end, Tally& tally, Pulse& pulse) {
  double* value = values_.data() + level.value;
  for (std::size_t i = level.arrival; i < end; ++i) {
    if ((i + 1) % kArrivalsInPulse == 0) pulse.check_cancelled();
    const Arrival arrival = arrivals_[i];
    if (tally.options.of_edges) add_arcs(arrival, value, tally);
    Lanes weights;
    sum_lanes(graph_.out()[arrival.node], arrival.lanes, published_.data(), lanes_[0].data(),
              weights.data());
    Lanes terms;
    std::size_t count = 0;
    for_each_bit(arrival.lanes, [&](std::size_t lane) {
      const double paths = *value;
      terms[count++] = node_term(paths * weights[lane], sources_[lane] == arrival.node,
                                 tally.options.with_endpoints);
      *value++ = weights[lane] + 1 / paths;
    });
    if (!tally.options.of_edges) tally.add(arrival.node, std::span(terms).first(count));
  }
}

void BrandesLanes::add_arcs(Arrival arrival, const double* paths, Tally& tally) const {
  Lanes own;
  for_each_bit(arrival.lanes, [&](std::size_t lane) { own[lane] = *paths++; });
  const Rows out = graph_.out();
  for (EdgeCount arc = out.offsets[arrival.node]; arc < out.offsets[arrival.node + 1]; ++arc) {
    const NodeId w = out.neighbors[arc];
    Lanes terms;
    std::size_t count = 0;
    for_each_bit(arrival.lanes & published_[w],
                 [&](std::size_t lane) { terms[count++] = own[lane] * lanes_[w][lane]; });
    if (count > 0) tally.add(arc, std::span(terms).first(count));
  }
}

/// Shows a finished level's values to the next.
void BrandesLanes::publish(Level level, std::size_t end) {
  const double* value = values_.data() + level.value;
  for (const Arrival arrival : std::span(arrivals_).subspan(level.arrival, end - level.arrival)) {
    if (published_[arrival.node] == 0) reached_.push_back(arrival.node);
    published_[arrival.node] |= arrival.lanes;
    for_each_bit(arrival.lanes, [&](std::size_t lane) { lanes_[arrival.node][lane] = *value++; });
  }
}

void BrandesLanes::clear() {
  for (const NodeId v : reached_) {
    published_[v] = 0;
    lanes_[v] = {};
  }
  reached_.clear();
}

}  // namespace bfs::cpu
