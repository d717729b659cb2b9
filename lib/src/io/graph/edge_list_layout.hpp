#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bfs/graph_file.hpp"
#include "io/text_scanner.hpp"

namespace bfs::io {

/// What the top of an edge list says about the rest.
struct EdgeListLayout {
  char delimiter = ' ';
  std::size_t from_column = 0;
  std::size_t to_column = 1;
  std::vector<std::string> heading{};
  std::optional<std::size_t> type_column{};  // Gephi's: Directed or Undirected
  bool has_removals = false;                 // KONECT's: -1 in the third column
  bool is_konect = false;
  bool names_columns = false;  // the heading says which are the edge
  bool undirected = false;
  std::string direction_reason = "assumed; --undirected changes it";
  std::uint64_t declared_edges = 0;
  std::uint64_t declared_line = 0;
  std::uint64_t comments_like_rows = 0;
  std::uint64_t lone_count = 0;     // a count row, which may count nodes or edges
  std::uint64_t unheaded_line = 0;  // of the first edge, if only a guess says that it is one
  std::size_t few_sources = 0;      // with fewer in the whole file, the columns are in doubt
  std::vector<std::string> warnings{};

  void skip_row_numbers() {
    ++from_column;
    ++to_column;
  }
  void warn(std::uint64_t line, const char* doubt) {
    warnings.push_back("line " + std::to_string(line) + ' ' + doubt);
  }
};

/// Consumes the comments, titles, count and heading above the first edge.
EdgeListLayout read_layout(TextScanner& scanner, const ReadOptions& options);

}  // namespace bfs::io
