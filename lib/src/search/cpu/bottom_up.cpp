// Bottom-up (Beamer, Asanovic and Patterson, SC 2012). Any reached in-neighbor of an unreached node
// is in the frontier, and rows are sorted, so the first reached one is the lowest parent.

#include "search/cpu/bottom_up.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/bits.hpp"
#include "base/parallel.hpp"

namespace bfs::cpu {
namespace {

constexpr std::size_t kBitmaps = 4;
constexpr std::size_t kNodesAhead = 16;
constexpr std::size_t kWordsPerBatch = 32;

std::uint64_t bit_of(std::size_t v) { return std::uint64_t{1} << (v % kWordBits); }

std::size_t words_for(std::size_t nodes) { return ceil_div(nodes, kWordBits); }

/// A bitmap word of test(v).
template <class Test>
std::uint64_t make_word(std::size_t word, std::size_t nodes, const Test& test) {
  const std::size_t first = word * kWordBits;
  return bits_where(std::min(kWordBits, nodes - std::min(nodes, first)),
                    [&](std::size_t i) { return test(first + i); });
}

/// Calls work(word) in parallel. make_word() reads a word's nodes from the last to the first, so
/// the words go that way too, and the processor can prefetch one steady stream.
template <class Work>
void for_each_word(std::size_t words, const Work& work) {
  constexpr std::size_t kWordsPerPiece = 256;
  for_each_index(words, kWordsPerPiece, [&](std::size_t i) { work(words - 1 - i); });
}

}  // namespace

std::size_t BottomUp::bytes(NodeId nodes) {
  return kBitmaps * words_for(nodes) * sizeof(std::uint64_t);
}

BottomUp::BottomUp(Rows in, std::span<Visit> visits, NodeId first_node, NodeId all_nodes)
    : in_(in),
      visits_(visits),
      bitmaps_(2 * (words_for(visits.size()) + words_for(all_nodes))),
      enterable_(bitmaps_.data(), words_for(visits.size())),
      open_(enterable_.end(), enterable_.size()),
      all_reached_(open_.end(), words_for(all_nodes)),
      all_before_(all_reached_.end(), all_reached_.size()),
      reached_(all_reached_.subspan(words_for(first_node), open_.size())),
      before_(all_before_.subspan(words_for(first_node), open_.size())) {
  const auto mark = [&](std::size_t word) {
    enterable_[word] = make_word(word, visits_.size(),
                                 [&](std::size_t v) { return in.offsets[v] != in.offsets[v + 1]; });
  };
  for_each_word(enterable_.size(), mark);
  for (const std::uint64_t word : enterable_) {
    enterable_nodes_ += static_cast<NodeId>(std::popcount(word));
  }
}

void BottomUp::copy_heads() {
  try {
    heads_.resize(visits_.size());
  } catch (const std::bad_alloc&) {
    return;  // they only gain speed
  }
  for_each_index(static_cast<NodeId>(heads_.size()), kNodesPerPiece, [&](NodeId v) {
    const std::span<const NodeId> row = in_[v];
    for (std::size_t k = 0; k < kHeadLength && !row.empty(); ++k)
      heads_[v][k] = row[std::min(k, row.size() - 1)];
  });
}

void BottomUp::load(std::span<const Node> gates, std::span<const NodeId> sources) {
  const auto load_word = [&](std::size_t word) {
    const std::uint64_t closed =
        make_word(word, visits_.size(), [&](std::size_t v) { return visits_[v].reached(); });
    open_[word] = enterable_[word] & ~closed;
    reached_[word] =
        closed & ~make_word(word, gates.size(), [&](std::size_t v) { return gates[v].visited; });
  };
  for_each_word(reached_.size(), load_word);
  for (const NodeId source : sources) reached_[source / kWordBits] |= bit_of(source);
}

NodeId BottomUp::advance(Depth depth) {
  std::swap(reached_, before_);
  std::swap(all_reached_, all_before_);
  // Threads that take few batches at a time queue up for them, but must each get many turns.
  constexpr std::size_t kLeastTurns = 16;
  constexpr std::size_t kMostBatches = 8;
  const std::size_t batches = ceil_div(reached_.size(), kWordsPerBatch);
  const auto piece =
      std::clamp<std::size_t>(batches / (kLeastTurns * thread_count()), 1, kMostBatches);
  return static_cast<NodeId>(parallel_sum(batches, piece, [&](std::size_t batch) {
    const std::size_t first = batch * kWordsPerBatch;
    return find_parents(first, std::min(reached_.size(), first + kWordsPerBatch), depth);
  }));
}

inline void BottomUp::settle(Edge edge, Depth depth) {
  visits_[edge.to] = {edge.from, depth};
  reached_[edge.to / kWordBits] |= bit_of(edge.to);
}

/// It takes no branch on a test, so that those of many nodes are under way at once.
NodeId BottomUp::try_heads(NodeId* nodes, std::size_t& count, Depth depth) {
  constexpr unsigned kLastPlace = 1U << (kHeadLength - 1);
  constexpr unsigned kAllPlaces = (1U << kHeadLength) - 1;
  const std::uint64_t* const frontier = all_before_.data();
  std::array<Edge, kWordsPerBatch * kWordBits> finds;
  NodeId found = 0;
  const std::size_t open = count;
  std::size_t undecided = 0;
  for (std::size_t i = 0; i < open; ++i) {
    if (i + kNodesAhead < open) {
      __builtin_prefetch(&heads_[nodes[i + kNodesAhead]]);
      __builtin_prefetch(&visits_[nodes[i + kNodesAhead]], 1);
    }
    const NodeId v = nodes[i];
    const Head& head = heads_[v];
    unsigned hits = 0;
    for (unsigned k = 0; k < kHeadLength; ++k) {
      hits |= static_cast<unsigned>(frontier[head[k] / kWordBits] >> head[k] % kWordBits & 1) << k;
    }
    // Compilers turn a comparison of `hits` with 0 into a branch, so a carry stands in for it.
    const unsigned has_parent = (hits + kAllPlaces) >> kHeadLength;
    finds[found] = {head[static_cast<unsigned>(std::countr_zero(hits | kLastPlace))], v};
    found += has_parent;
    const bool is_full = head[kHeadLength - 1] != head[kHeadLength - 2];
    nodes[undecided] = v;
    undecided += ~has_parent & static_cast<unsigned>(is_full);
  }
  for (const Edge find : std::span(finds).first(found)) settle(find, depth);
  count = undecided;
  return found;
}

NodeId BottomUp::find_parents(std::size_t first_word, std::size_t last_word, Depth depth) {
  constexpr std::size_t kUsualTests = 8;
  // Listing the nodes first lets each row be prefetched well before it is read.
  std::array<NodeId, kWordsPerBatch * kWordBits> nodes;
  std::size_t count = 0;
  for (std::size_t word = first_word; word < last_word; ++word) {
    reached_[word] = before_[word];
    for_each_bit(open_[word] & ~before_[word], [&](std::size_t bit) {
      nodes[count++] = static_cast<NodeId>(word * kWordBits + bit);
    });
  }

  const std::uint64_t* const frontier = all_before_.data();
  const std::size_t tested = heads_.empty() ? 0 : kHeadLength;
  NodeId found = heads_.empty() ? 0 : try_heads(nodes.data(), count, depth);
  for (std::size_t i = 0; i < count; ++i) {
    if (i + 2 * kNodesAhead < count) __builtin_prefetch(&in_.offsets[nodes[i + 2 * kNodesAhead]]);
    if (i + kNodesAhead < count) {
      const NodeId* const row = in_.neighbors.data() + in_.offsets[nodes[i + kNodesAhead]] + tested;
      __builtin_prefetch(row);
      __builtin_prefetch(row + kUsualTests);
      __builtin_prefetch(&visits_[nodes[i + kNodesAhead]], 1);
    }
    const NodeId v = nodes[i];
    for (const NodeId parent : in_[v].subspan(tested)) {
      if ((frontier[parent / kWordBits] & bit_of(parent)) == 0) continue;
      settle({parent, v}, depth);
      ++found;
      break;
    }
  }
  return found;
}

}  // namespace bfs::cpu
