#include "io/graph/edge_ids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "base/parallel.hpp"
#include "graph/label_table.hpp"
#include "io/fields.hpp"

namespace bfs::io {
namespace {

[[noreturn]] void fail_too_many_nodes() {
  throw ReadError(fmt::format("there are more nodes than the limit, {}", kMaxNodes));
}

NodeId highest_id(const std::vector<EdgePart>& parts) {
  std::vector<NodeId> highest(parts.size() + 1);
  for_each_index(parts.size(), 1, [&](std::size_t part) {
    NodeId own = 0;
    for (const Edge edge : parts[part].edges) own = std::max({own, edge.from, edge.to});
    highest[part] = own;
  });
  return std::ranges::max(highest);
}

/// A node's number is the count of ids below its own, which a bitmap gives without hashing.
NodeLabels rank_small_integers(std::vector<EdgePart>& parts, NodeId highest) {
  std::vector<std::uint64_t> present(highest / 64 + 1);
  for_each_index(parts.size(), 1, [&](std::size_t part) {
    const auto mark = [words = present.data()](NodeId id) {
      const std::atomic_ref<std::uint64_t> word(words[id / 64]);
      const std::uint64_t bit = std::uint64_t{1} << id % 64;
      if ((word.load(std::memory_order_relaxed) & bit) == 0)
        word.fetch_or(bit, std::memory_order_relaxed);
    };
    for (const Edge edge : parts[part].edges) {
      mark(edge.from);
      mark(edge.to);
    }
  });

  std::vector<std::uint32_t> ids;
  std::vector<NodeId> below(present.size());
  for (std::size_t word = 0; word < present.size(); ++word) {
    if (ids.size() > kMaxNodes - 64) fail_too_many_nodes();
    below[word] = static_cast<NodeId>(ids.size());
    for (std::uint64_t bits = present[word]; bits != 0; bits &= bits - 1) {
      ids.push_back(static_cast<NodeId>(word * 64) + static_cast<NodeId>(std::countr_zero(bits)));
    }
  }
  if (ids.size() != std::size_t{highest} + 1) {
    const auto rank = [&](NodeId id) {
      const std::uint64_t lower = present[id / 64] & ((std::uint64_t{1} << id % 64) - 1);
      return below[id / 64] + static_cast<NodeId>(std::popcount(lower));
    };
    for_each_index(parts.size(), 1, [&](std::size_t part) {
      for (Edge& edge : parts[part].edges) edge = {rank(edge.from), rank(edge.to)};
    });
  }
  return LabelTable::from_small_integers(std::move(ids));
}

NodeLabels rank_text_ids(std::vector<EdgePart>& parts, NameTable& names, bool as_names) {
  for_each_index(parts.size(), 1, [&](std::size_t part) { names.absorb(parts[part]); });
  auto entries = names.take_entries();
  as_names = as_names || !std::ranges::all_of(entries, [](const auto& entry) {
               return plain_integer(entry.first).has_value();
             });
  if (as_names) {
    std::ranges::sort(entries, {}, [](const auto& entry) { return entry.second.first_position; });
  } else {
    for (auto& entry : entries) entry.first = plain_integer(entry.first).value_or("");
    std::ranges::sort(entries, is_lower_integer,
                      [](const auto& entry) -> std::string_view { return entry.first; });
  }
  std::vector<std::string> text;
  std::vector<NodeId> nodes(entries.size());
  for (auto& [id, entry] : entries) {
    if (text.empty() || text.back() != id)
      text.push_back(std::move(id));  // 05 and 5 are one integer
    nodes[entry.number] = static_cast<NodeId>(text.size() - 1);
  }
  renumber(parts, nodes);
  return LabelTable::from_text(as_names ? LabelTable::Kind::names : LabelTable::Kind::integers,
                               std::move(text));
}

}  // namespace

NodeId NameTable::number_of(const std::string& id, std::uint64_t position) {
  Shard& shard = shards_.at(mix(std::hash<std::string>()(id)) % shards_.size());
  const std::scoped_lock lock(shard.mutex);
  const auto [found, is_new] = shard.entries.try_emplace(id, Entry{0, position});
  Entry& entry = found->second;
  if (is_new) {
    const std::uint64_t number = count_++;
    if (number >= kMaxNodes) fail_too_many_nodes();
    entry.number = static_cast<NodeId>(number);
  }
  entry.first_position = std::min(entry.first_position, position);
  return entry.number;
}

void NameTable::absorb(EdgePart& part) {
  if (std::exchange(part.has_text_ids, true)) return;
  for (std::size_t i = 0; i < part.edges.size(); ++i) {
    Edge& edge = part.edges[i];
    edge = {number_of(std::to_string(edge.from), position(part.first_line, i, false)),
            number_of(std::to_string(edge.to), position(part.first_line, i, true))};
  }
}

std::vector<std::pair<std::string, NameTable::Entry>> NameTable::take_entries() {
  std::vector<std::pair<std::string, Entry>> all;
  all.reserve(count_);
  for (Shard& shard : shards_) {
    while (!shard.entries.empty()) {
      auto node = shard.entries.extract(shard.entries.begin());
      all.emplace_back(std::move(node.key()), node.mapped());
    }
  }
  return all;
}

NodeLabels assign_nodes(std::vector<EdgePart>& parts, NameTable& names, bool as_names) {
  if (!as_names && std::ranges::none_of(parts, &EdgePart::has_text_ids)) {
    const NodeId highest = highest_id(parts);
    const bool bitmap_is_small = highest / 64 <= count_edges(parts) + (1 << 16);
    if (bitmap_is_small) return rank_small_integers(parts, highest);
  }
  return rank_text_ids(parts, names, as_names);
}

}  // namespace bfs::io
