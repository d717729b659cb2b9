#pragma once

#include <optional>

#include "io/text_scanner.hpp"

namespace bfs::io {

/// What an edge list says of itself, by the conventions of SNAP, KONECT and Network Repository.
struct StatedFacts {
  /// Takes the comment that the scanner last returned.
  void read(const TextScanner& scanner, std::string_view comment);

  bool is_konect = false;
  bool has_removals = false;  // KONECT's: -1 in the third column
  bool undirected = false;
  std::string direction_reason = "assumed; --undirected changes it";
  std::uint64_t edges = 0;
  std::uint64_t edges_line = 0;
  std::optional<std::size_t> type_column{};  // Gephi's: Directed or Undirected
};

}  // namespace bfs::io
