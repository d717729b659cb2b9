// Turns an edge list's own ids into the nodes 0, 1, 2, ...

#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "io/graph/text_graph.hpp"

namespace bfs::io {

/// Numbers the distinct ids that threads meet, in no particular order. It is for names, and for
/// the integers that the quick way cannot take: negative, huge, or spelled like 05.
class NameTable {
 public:
  struct Entry {
    NodeId number;
    std::uint64_t first_position;
  };

  /// `position` orders appearances as they are in the file. Throws InputError past kMaxNodes.
  NodeId number_of(const std::string& id, std::uint64_t position);

  /// Moves a part's integer ids into the table.
  void absorb(EdgePart& part);

  /// Empties the table.
  std::vector<std::pair<std::string, Entry>> take_entries();

  /// Of an id in the `edge`-th edge of the block that starts at `first_line`.
  static std::uint64_t position(std::uint64_t first_line, std::size_t edge, bool is_target) {
    return 2 * (first_line + edge) + (is_target ? 1 : 0);
  }

 private:
  struct alignas(64) Shard {
    std::mutex mutex;
    std::unordered_map<std::string, Entry> entries;
  };

  std::array<Shard, 256> shards_;
  std::atomic<std::uint64_t> count_ = 0;
};

/// Renumbers the parts so that integers ascend, or names are in order of first appearance, and
/// returns the ids. With `as_names`, ids are names even if all of them spell integers.
NodeLabels assign_nodes(std::vector<EdgePart>& parts, NameTable& names, bool as_names);

}  // namespace bfs::io
