#include "io/graph/edge_ids.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/bits.hpp"
#include "base/parallel.hpp"
#include "graph/label_table.hpp"
#include "io/fields.hpp"

namespace bfs::io {
namespace {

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
    for_each_bit(present[word],
                 [&](std::size_t bit) { ids.push_back(static_cast<NodeId>(word * 64 + bit)); });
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

/// Ids to be sorted: by `key`, and only where that is equal by their text.
struct Ranked {
  std::int64_t key;
  NodeId number;
};

/// It never falls as the integer grows, and tells most integers of up to 20 digits apart.
std::int64_t sort_key(std::string_view plain) {
  constexpr std::size_t kKeptDigits = 17;
  constexpr std::int64_t kLengthUnit = 100'000'000'000'000'000;
  constexpr std::int64_t kLongest = 90;
  const std::int64_t sign = plain.starts_with('-') ? -1 : 1;
  if (sign < 0) plain.remove_prefix(1);
  if (std::ssize(plain) > kLongest) return sign * (kLongest + 1) * kLengthUnit;
  std::int64_t leading = 0;
  parse_integer(plain.substr(0, kKeptDigits), leading);
  return sign * (std::ssize(plain) * kLengthUnit + leading);
}

NodeLabels rank_text_ids(std::vector<EdgePart>& parts, NameTable& names, bool as_names) {
  for_each_index(parts.size(), 1, [&](std::size_t part) { absorb(parts[part], names); });
  const std::vector<NameTable::Entry> entries = names.entries();
  const auto scope = ThreadScope::for_job(count_edges(parts));
  std::vector<std::string> respelled(
      entries.size());  // only where the file's spelling is not plain
  std::atomic<bool> are_names = as_names;
  for_each_index(entries.size(), kNodesPerPiece, [&](std::size_t i) {
    if (are_names.load(std::memory_order_relaxed)) return;
    std::optional<std::string> plain = plain_integer(entries[i].id);
    if (!plain) are_names = true;
    if (plain && *plain != entries[i].id) respelled[i] = std::move(*plain);
  });
  const auto id_of = [&, as_is = are_names.load()](NodeId i) {
    return as_is || respelled[i].empty() ? entries[i].id : std::string_view(respelled[i]);
  };
  std::vector<Ranked> order(entries.size());
  for_each_index(static_cast<NodeId>(entries.size()), kNodesPerPiece, [&](NodeId i) {
    order[i] = {
        are_names ? static_cast<std::int64_t>(entries[i].first_position) : sort_key(id_of(i)), i};
  });
  std::ranges::sort(order, [&](Ranked a, Ranked b) {
    return a.key != b.key ? a.key < b.key : is_lower_integer(id_of(a.number), id_of(b.number));
  });

  constexpr std::size_t kLookAhead = 16;
  std::vector<std::string> text;
  text.reserve(order.size());
  std::vector<NodeId> nodes(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i + kLookAhead < order.size())
      __builtin_prefetch(id_of(order[i + kLookAhead].number).data());
    const std::string_view id = id_of(order[i].number);
    // 05 and 5 are one integer.
    if (i == 0 || order[i].key != order[i - 1].key || text.back() != id) text.emplace_back(id);
    nodes[order[i].number] = static_cast<NodeId>(text.size() - 1);
  }
  renumber(parts, nodes);
  return LabelTable::from_text(are_names ? LabelTable::Kind::names : LabelTable::Kind::integers,
                               std::move(text));
}

}  // namespace

void absorb(EdgePart& part, NameTable& names) {
  if (std::exchange(part.has_text_ids, true)) return;
  std::vector<std::string> spelled;
  spelled.reserve(2 * part.edges.size());
  for (const Edge edge : part.edges) {
    spelled.push_back(std::to_string(edge.from));
    spelled.push_back(std::to_string(edge.to));
  }
  names.number(std::vector<std::string_view>(spelled.begin(), spelled.end()), position_of(part, 0),
               part.edges);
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
