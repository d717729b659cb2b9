#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "bfs/graph_file.hpp"

namespace bfs {

/// What is behind NodeLabels.
struct LabelTable {
  enum class Kind : std::uint8_t { range, small_integers, integers, names };

  Kind kind = Kind::range;
  NodeId count = 0;
  std::uint32_t first = 0;             // of a range
  std::vector<std::uint32_t> small{};  // ascending
  std::vector<std::string> text{};     // names, or plain integers of any size, ascending

  /// An open hash table of the named nodes, which the first look-up builds.
  struct NameIndex {
    std::once_flag is_built;
    std::vector<NodeId> slots;
  };
  std::unique_ptr<NameIndex> index = std::make_unique<NameIndex>();

  [[nodiscard]] NodeId find_name(std::string_view name) const;

  static const LabelTable& of(const NodeLabels& labels) { return *labels.table_; }
  static NodeLabels from_small_integers(std::vector<std::uint32_t> ascending);
  static NodeLabels from_text(Kind kind, std::vector<std::string> text);

 private:
  static NodeLabels wrap(LabelTable table);
};

/// Compares two plain integers by value.
bool is_lower_integer(std::string_view a, std::string_view b);

}  // namespace bfs
