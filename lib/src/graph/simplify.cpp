// Sorts rows and drops their loops and repeats. Most rows are short and in no order, where a
// comparison sort would spend its time on mispredicted branches; neither sort here has any.

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

#include "base/parallel.hpp"
#include "graph/csr.hpp"

namespace bfs {
namespace {

constexpr std::size_t kShortRow = 128;

/// A neighbor's place is the count of lower ones. That is quadratic, but it vectorizes.
void sort_by_rank(std::span<NodeId> row) {
  constexpr std::size_t kLanes = 16;
  std::array<std::int32_t, kShortRow> ids;  // signed, since SSE2 compares no other kind
  std::ranges::copy(row, ids.begin());
  std::fill(ids.data() + row.size(), ids.data() + ceil_div(row.size(), kLanes) * kLanes, 0);
  std::ranges::fill(row, 0);
  for (std::size_t first = 0; first < row.size(); first += kLanes) {
    std::array<unsigned, kLanes> ranks{};
    for (const std::int32_t other : std::span(ids.data(), row.size())) {
#pragma omp simd
      for (std::size_t k = 0; k < kLanes; ++k) ranks[k] += other < ids[first + k] ? 1 : 0;
    }
    for (std::size_t k = 0; k < std::min(kLanes, row.size() - first); ++k) {
      row[ranks[k]] = static_cast<NodeId>(ids[first + k]);
    }
  }
  // Repeats share a place, and have left a gap after it.
  std::partial_sum(row.begin(), row.end(), row.begin(),
                   [](NodeId before, NodeId own) { return std::max(before, own); });
}

/// A radix sort, from the lowest byte up.
void sort_by_bytes(std::span<NodeId> row, std::vector<NodeId>& spare) {
  spare.resize(row.size());
  std::span<NodeId> from = row;
  std::span<NodeId> to = spare;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    if (std::ranges::all_of(from, [=](NodeId id) { return id >> shift == 0; })) break;
    std::array<std::size_t, 256> cursors{};
    for (const NodeId id : from) ++cursors[id >> shift & 0xFF];
    std::exclusive_scan(cursors.begin(), cursors.end(), cursors.begin(), std::size_t{0});
    for (const NodeId id : from) to[cursors[id >> shift & 0xFF]++] = id;
    std::swap(from, to);
  }
  if (from.data() != row.data()) std::ranges::copy(from, row.begin());
}

/// Leaves the distinct neighbors other than `v` at the front, sorted, and returns their count.
std::size_t simplify_row(NodeId v, std::span<NodeId> row, std::vector<NodeId>& spare,
                         Dropped& dropped) {
  sort_ids(row, spare);
  const auto loops = std::ranges::remove(row, v);
  const auto repeats = std::ranges::unique(row.begin(), loops.begin());
  dropped.loops += loops.size();
  dropped.repeats += repeats.size();
  return row.size() - loops.size() - repeats.size();
}

}  // namespace

void sort_ids(std::span<NodeId> ids, std::vector<NodeId>& spare) {
  if (std::ranges::is_sorted(ids)) return;
  ids.size() <= kShortRow ? sort_by_rank(ids) : sort_by_bytes(ids, spare);
}

Csr simplify(Csr csr, Dropped& dropped, NodeId first_node) {
  const auto scope = threads_for(csr.rows());
  const std::size_t nodes = csr.offsets.size() - 1;
  Csr simple{Buffer<EdgeCount>(nodes + 1), {}};
  std::vector<Dropped> pieces(ceil_div(nodes, kNodesPerPiece));
  for_each_piece(nodes, kNodesPerPiece, [&](std::size_t first, std::size_t last) {
    std::vector<NodeId> spare;
    Dropped own;
    for (auto v = static_cast<NodeId>(first); v < last; ++v) {
      const std::span row(csr.neighbors.data() + csr.offsets[v], csr.rows()[v].size());
      simple.offsets[v + 1] = simplify_row(first_node + v, row, spare, own);
    }
    pieces[first / kNodesPerPiece] = own;
  });
  for (const Dropped& piece : pieces) {
    dropped.loops += piece.loops;
    dropped.repeats += piece.repeats;
  }

  simple.offsets[0] = 0;
  std::inclusive_scan(simple.offsets.begin(), simple.offsets.end(), simple.offsets.begin());
  if (simple.offsets.back() == csr.neighbors.size()) return csr;
  simple.neighbors.resize(simple.offsets.back());
  for_each_index(nodes, kNodesPerPiece, [&](std::size_t v) {
    std::copy_n(csr.neighbors.data() + csr.offsets[v], simple.offsets[v + 1] - simple.offsets[v],
                simple.neighbors.data() + simple.offsets[v]);
  });
  return simple;
}

}  // namespace bfs
