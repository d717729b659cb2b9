// Betweenness by Brandes's algorithm (Journal of Mathematical Sociology, 2001).
//
// A search counts the shortest paths from the source to each node: paths(v) is the sum over v's
// in-neighbors of the level before. A sweep back then gives each node a weight,
//
//     weight(v) = 1 / paths(v) + the sum of weight(w) over v's out-neighbors w of the next level.
//
// The arc from v to w carries paths(v) * weight(w) of the source's paths, and v as many as its arcs
// together. Both sums run along a sorted row, so they round alike in every method.

#include "batch/cpu/brandes.hpp"

#include <algorithm>
#include <bit>

namespace bfs::cpu {
namespace {

constexpr std::size_t kNodesInPulse = 1 << 12;
constexpr std::size_t kNodesAhead = 8;

/// The number, or else zero. A branch on the condition could not be predicted.
double kept_if(bool condition, double number) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(number) & -std::uint64_t{condition});
}
WideNumber kept_if(bool condition, WideNumber number) { return condition ? number : WideNumber(); }

/// The sum of term(arc) along v's row.
template <class Number, class Term>
Number sum_row(Rows rows, NodeId v, const Term& term) {
  Number sum(0);
  for (EdgeCount arc = rows.offsets[v], end = rows.offsets[v + 1]; arc < end;) {
    Number piece(0);
    for (const EdgeCount stop = std::min(end, arc + kArcsInPiece); arc < stop; ++arc)
      piece += term(arc);
    sum += piece;
  }
  return sum;
}

/// For the nodes that come soon after `place`, going in `step`'s direction.
void prefetch_rows(Rows rows, std::span<const NodeId> queue, std::size_t place, std::size_t step) {
  if (place + 2 * step < queue.size()) __builtin_prefetch(&rows.offsets[queue[place + 2 * step]]);
  if (place + step < queue.size()) __builtin_prefetch(rows[queue[place + step]].data());
}

}  // namespace

template <class Number>
BrandesIn<Number>::BrandesIn(const Graph& graph)
    : graph_(graph), states_(graph.node_count()), queue_(graph.node_count() + std::size_t{1}) {
  std::ranges::fill(states_, State{Number(), kUnreached});
}

template <class Number>
bool BrandesIn<Number>::count_paths(NodeId source, Pulse& pulse) {
  State* const states = states_.data();
  NodeId* const queue = queue_.data();
  const Rows out = graph_.out();
  const Rows in = graph_.in();
  const bool directed = graph_.directed();
  for (const NodeId v : std::span(queue, reached_)) states[v].depth = kUnreached;

  std::size_t tail = 0;
  queue[tail++] = source;
  states[source].depth = 0;
  bool fits = true;
  for (std::size_t head = 0; head < tail; ++head) {
    if ((head + 1) % kNodesInPulse == 0) pulse.check();
    prefetch_rows(out, {queue, tail}, head, kNodesAhead);
    const NodeId v = queue[head];
    const Depth depth = states[v].depth;
    auto paths = sum_row<Number>(out, v, [&](EdgeCount arc) {
      const NodeId w = out.neighbors[arc];
      const State found = states[w];
      states[w].depth = std::min(found.depth, depth + 1);
      queue[tail] = w;
      tail += found.depth == kUnreached ? 1 : 0;
      return kept_if(found.depth < depth, found.value);
    });
    if (directed) {
      paths = sum_row<Number>(in, v, [&](EdgeCount arc) {
        const State found = states[in.neighbors[arc]];
        return kept_if(found.depth < depth, found.value);
      });
    }
    states[v].value = v == source ? Number(1) : paths;
    fits = fits && !is_large(paths);
  }
  reached_ = tail;
  return fits;
}

template <class Number>
void BrandesIn<Number>::sweep_back(Tally& tally, Pulse& pulse) {
  State* const states = states_.data();
  const Rows out = graph_.out();
  const bool of_edges = tally.options.of_edges;
  for (std::size_t i = reached_; i-- > 0;) {
    if ((i + 1) % kNodesInPulse == 0) pulse.check_cancelled();
    prefetch_rows(out, {queue_.data(), reached_}, i, -kNodesAhead);
    const NodeId v = queue_[i];
    const Number paths = states[v].value;
    const Depth depth = states[v].depth;
    auto weight = sum_row<Number>(out, v, [&](EdgeCount arc) {
      const State next = states[out.neighbors[arc]];
      if (of_edges && next.depth > depth) tally.add(arc, product(paths, next.value));
      return kept_if(next.depth > depth, next.value);
    });
    if (!of_edges)
      tally.add(v, node_term(product(paths, weight), i == 0, tally.options.with_endpoints));
    weight += inverse(paths);
    states[v].value = weight;
  }
}

void Brandes::add(NodeId source, Tally& tally, Pulse& pulse) {
  if (!was_wide_ && plain_.count_paths(source, pulse)) {
    plain_.sweep_back(tally, pulse);
    return;
  }
  BrandesIn<WideNumber>& wide = wide_ ? *wide_ : wide_.emplace(graph_);
  was_wide_ = !wide.count_paths(source, pulse);
  wide.sweep_back(tally, pulse);
}

template class BrandesIn<double>;
template class BrandesIn<WideNumber>;

}  // namespace bfs::cpu
