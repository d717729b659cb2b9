#include "graph/label_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/integers.hpp"

namespace bfs {

NodeLabels::NodeLabels(NodeId count, std::uint32_t first)
    : table_(std::make_shared<LabelTable>(LabelTable{.count = count, .first = first})) {}

NodeId NodeLabels::size() const { return table_->count; }

bool NodeLabels::are_names() const { return table_->kind == LabelTable::Kind::names; }

std::string NodeLabels::operator[](NodeId v) const {
  if (table_->kind == LabelTable::Kind::range)
    return std::to_string(std::uint64_t{table_->first} + v);
  if (table_->kind == LabelTable::Kind::small_integers) return std::to_string(table_->small[v]);
  return table_->text[v];
}

NodeId NodeLabels::find(std::string_view label) const {
  const LabelTable& table = *table_;
  const auto position = [](const auto& all, auto found, const auto& wanted) {
    return found != all.end() && std::equal_to<>()(*found, wanted)
               ? static_cast<NodeId>(found - all.begin())
               : kNoNode;
  };
  if (are_names()) return table.find_name(label);

  const std::optional<std::string> plain = plain_integer(label);
  if (!plain) return kNoNode;
  if (table.kind == LabelTable::Kind::integers) {
    return position(table.text, std::ranges::lower_bound(table.text, *plain, is_lower_integer),
                    *plain);
  }
  std::int64_t value = 0;
  if (parse_integer(*plain, value) != Parsed::integer || std::cmp_less(value, table.first))
    return kNoNode;
  if (table.kind == LabelTable::Kind::range) {
    return value - table.first < table.count ? static_cast<NodeId>(value - table.first) : kNoNode;
  }
  return position(table.small, std::ranges::lower_bound(table.small, value), value);
}

NodeId LabelTable::find_name(std::string_view name) const {
  std::vector<NodeId>& slots = index->slots;
  const auto slot_of = [&](std::string_view wanted) -> NodeId& {
    for (std::size_t i = std::hash<std::string_view>()(wanted);; ++i) {
      NodeId& slot = slots[i & (slots.size() - 1)];
      if (slot == kNoNode || text[slot] == wanted) return slot;
    }
  };
  std::call_once(index->is_built, [&] {
    slots.assign(std::bit_ceil(2 * text.size() + 1), kNoNode);
    for (NodeId v = 0; v < text.size(); ++v) slot_of(text[v]) = v;
  });
  return slot_of(name);
}

NodeLabels LabelTable::wrap(LabelTable table) {
  NodeLabels labels;
  labels.table_ = std::make_shared<LabelTable>(std::move(table));
  return labels;
}

NodeLabels LabelTable::from_small_integers(std::vector<std::uint32_t> ascending) {
  const auto count = static_cast<NodeId>(ascending.size());
  if (count == 0) return NodeLabels();
  if (ascending.back() - ascending.front() == count - 1)
    return NodeLabels(count, ascending.front());
  return wrap({.kind = Kind::small_integers, .count = count, .small = std::move(ascending)});
}

NodeLabels LabelTable::from_text(Kind kind, std::vector<std::string> text) {
  const auto count = static_cast<NodeId>(text.size());
  return wrap({.kind = kind, .count = count, .text = std::move(text)});
}

bool is_lower_integer(std::string_view a, std::string_view b) {
  const bool negative = a.starts_with('-');
  if (negative != b.starts_with('-')) return negative;
  if (negative) std::swap(a, b);
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

}  // namespace bfs
