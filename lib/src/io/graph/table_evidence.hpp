// Whether a table's columns look like the two ends of edges. docs/formats.md has the rule.

#pragma once

#include <span>
#include <string>
#include <vector>

namespace bfs::io {

using Fields = std::vector<std::string>;

struct Table {
  Fields heading;                // empty if there is none
  std::span<const Fields> rows;  // the first, without trailing notes
  std::size_t from = 0;
  std::size_t to = 1;
  bool is_blank_separated = false;
};

/// What the table looks like, if it cannot be an edge list; otherwise empty.
std::string contradiction(const Table& table);

/// Why other columns may be the edge; empty if nothing suggests that.
std::string doubt(const Table& table);

bool is_number(const std::string& cell);
bool is_sorted_by(std::span<const Fields> rows, std::size_t column);

/// Whether the column holds integers that rise by one from row to row.
bool counts_rows(std::span<const Fields> rows, std::size_t column);

}  // namespace bfs::io
