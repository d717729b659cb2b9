#include "graph/csr.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"

namespace bfs {
namespace {

NodeId row_count(Rows rows) { return static_cast<NodeId>(rows.offsets.size() - 1); }

/// Puts one bucket's values, which are in `csr` already, in the order of their keys' low bits.
void finish_bucket(Csr& csr, std::span<const std::uint16_t> low_keys, EdgeCount start,
                   std::size_t first_key, std::size_t keys) {
  std::vector<EdgeCount> cursors(keys);
  for (const std::uint16_t key : low_keys) ++cursors[key];
  std::exclusive_scan(cursors.begin(), cursors.end(), cursors.begin(), start);
  std::ranges::copy(cursors, csr.offsets.data() + first_key);

  const NodeId* const first = csr.neighbors.data() + start;
  const std::vector<NodeId> values(first, first + low_keys.size());
  for (std::size_t i = 0; i < values.size(); ++i) csr.neighbors[cursors[low_keys[i]]++] = values[i];
}

/// Pairs on their way to one bucket. Writing them in runs spares the cache and the TLB.
struct Batch {
  static constexpr unsigned kCapacity = 64;
  unsigned size = 0;
  std::array<std::uint16_t, kCapacity> low_keys;
  std::array<NodeId, kCapacity> values;
};

/// A stable counting sort of (key, value) pairs into rows, which pairs(part, emit) lists. It goes
/// through buckets of keys that fit the cache: one pass straight to the rows would miss every time.
template <class Pairs>
Csr group(NodeId keys, std::size_t parts, const Pairs& pairs) {
  constexpr int kBucketBits = 9;
  const int shift = std::clamp(static_cast<int>(std::bit_width(keys)) - kBucketBits, 8, 16);
  const std::size_t bucket_keys = std::size_t{1} << shift;
  const auto buckets = ceil_div<std::size_t>(keys, bucket_keys);

  std::vector<std::vector<EdgeCount>> cursors(parts, std::vector<EdgeCount>(buckets));
  for_each_index(parts, 1, [&](std::size_t part) {
    EdgeCount* const counts = cursors[part].data();
    pairs(part, [=](NodeId key, NodeId /*value*/) { ++counts[key >> shift]; });
  });
  std::vector<EdgeCount> starts{0};
  for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
    EdgeCount next = starts.back();
    for (auto& cursor : cursors) next += std::exchange(cursor[bucket], next);
    starts.push_back(next);
  }

  Csr csr{Buffer<EdgeCount>(std::size_t{keys} + 1), Buffer<NodeId>(starts.back())};
  Buffer<std::uint16_t> low_keys(starts.back());
  for_each_index(parts, 1, [&](std::size_t part) {
    std::vector<Batch> batches(buckets);
    const auto flush = [&](std::size_t bucket) {
      Batch& batch = batches[bucket];
      EdgeCount& at = cursors[part][bucket];
      std::copy_n(batch.values.begin(), batch.size, csr.neighbors.data() + at);
      std::copy_n(batch.low_keys.begin(), batch.size, low_keys.data() + at);
      at += std::exchange(batch.size, 0);
    };
    pairs(part, [&, shift, bucket_keys, all = batches.data()](NodeId key, NodeId value) {
      Batch& batch = all[key >> shift];
      const unsigned slot = batch.size++;
      batch.values[slot] = value;
      batch.low_keys[slot] = static_cast<std::uint16_t>(key & (bucket_keys - 1));
      if (slot + 1 == Batch::kCapacity) flush(key >> shift);
    });
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) flush(bucket);
  });
  for_each_index(buckets, 1, [&](std::size_t bucket) {
    const std::size_t first_key = bucket * bucket_keys;
    finish_bucket(csr, {low_keys.data() + starts[bucket], starts[bucket + 1] - starts[bucket]},
                  starts[bucket], first_key, std::min(bucket_keys, keys - first_key));
  });
  csr.offsets.back() = starts.back();
  return csr;
}

}  // namespace

Csr group_by_source(NodeId nodes, const std::vector<std::span<const Edge>>& parts) {
  std::size_t edges = 0;
  for (const auto& part : parts) edges += part.size();
  const auto scope = ThreadScope::for_job(nodes + edges);
  const std::size_t runs = std::min<std::size_t>(parts.size(), 4 * thread_count());
  return group(nodes, runs, [&](std::size_t run, const auto& emit) {
    const std::size_t last = parts.size() * (run + 1) / runs;
    for (std::size_t part = parts.size() * run / runs; part < last; ++part) {
      for (const Edge edge : parts[part]) emit(edge.from, edge.to);
    }
  });
}

Csr transpose(Rows rows) {
  const auto scope = threads_for(rows);
  const EdgeCount arcs = rows.neighbors.size();
  const EdgeCount part_arcs = std::max<EdgeCount>(1 << 16, arcs / (4 * thread_count()));
  return group(row_count(rows), ceil_div(arcs, part_arcs), [&](std::size_t part, const auto& emit) {
    EdgeCount arc = part * part_arcs;
    const EdgeCount last = std::min(arcs, arc + part_arcs);
    auto u =
        static_cast<NodeId>(std::ranges::upper_bound(rows.offsets, arc) - rows.offsets.begin() - 1);
    for (; arc < last; ++u) {
      const EdgeCount row_end = std::min(last, rows.offsets[u + 1]);
      for (; arc < row_end; ++arc) emit(rows.neighbors[arc], u);
    }
  });
}

Csr merge_rows(Rows a, Rows b) {
  const auto scope = threads_for(a);
  return collect_rows(row_count(a), [&](NodeId v, const auto& emit) {
    const std::span<const NodeId> left = a[v];
    const std::span<const NodeId> right = b[v];
    std::size_t i = 0;
    std::size_t j = 0;
    while (i < left.size() && j < right.size()) {
      const NodeId lower = std::min(left[i], right[j]);
      i += left[i] == lower ? 1 : 0;
      j += right[j] == lower ? 1 : 0;
      emit(lower);
    }
    for (; i < left.size(); ++i) emit(left[i]);
    for (; j < right.size(); ++j) emit(right[j]);
  });
}

std::uint64_t fingerprint(Rows rows, NodeId first_node) {
  const auto scope = threads_for(rows);
  return parallel_sum(row_count(rows), kNodesPerPiece, [&](NodeId u) {
    std::uint64_t sum = 0;
    for (const NodeId v : rows[u]) sum += hash_of_arc(first_node + u, v);
    return sum;
  });
}

}  // namespace bfs
