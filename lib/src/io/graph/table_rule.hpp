// The rule by which a table becomes an edge list. docs/formats.md states it.

#pragma once

#include <optional>
#include <span>

#include "bfs/graph_file.hpp"
#include "io/graph/delimited_row.hpp"
#include "io/graph/stated_facts.hpp"

namespace bfs::io {

struct TableRow : Fields {
  [[nodiscard]] std::string cell(std::size_t i) const { return i < size() ? at(i) : ""; }

  std::uint64_t line = 0;
};
using TableRows = std::span<const TableRow>;

/// What chose the edge's columns. A hint is a heading that could name something else. The last two
/// are the forms of --columns.
enum class Chosen : std::uint8_t { by_default, by_hint, by_file, by_name, by_position };

struct TableColumns {
  [[nodiscard]] bool are_given() const { return chosen >= Chosen::by_name; }

  std::size_t from = 0;
  std::size_t to = 1;
  Chosen chosen = Chosen::by_default;
};

/// What the top of an edge list says about the rest.
struct TableLayout {
  void warn(const TableRow& row, const std::string& doubt) {
    warnings.push_back("line " + std::to_string(row.line) + ' ' + doubt);
  }

  char delimiter = kBlanks;
  TableColumns columns{};
  StatedFacts stated{};
  Fields heading{};
  std::vector<TableRow> sample{};   // the first rows below the heading
  bool has_attributes = false;      // NetworkX's, which are left out of the sample
  bool is_insisted_on = false;      // by an option, which turns a refusal into a warning
  std::uint64_t lone_count = 0;     // a count row, which may count nodes or edges
  std::uint64_t unheaded_line = 0;  // of the first edge, if only a guess says that it is one
  std::vector<std::string> warnings{};
};

/// Consumes the comments, titles, count and heading above the first edge.
TableLayout read_layout(TextScanner& scanner, const ReadOptions& options);

/// A column name in lower case, without marks or an "id" or "node" after it.
std::string column_word(const std::string& field);

/// The columns of the edge, if this row is a heading that names them.
std::optional<TableColumns> named_columns(const Fields& row);

/// Chooses the columns, and returns how many of the rows are titles, a count or a heading.
std::size_t read_heading(std::span<TableRow> all, const ReadOptions& options, TableLayout& layout);

bool counts_rows(TableRows rows, std::size_t column);

/// What the rows look like, and what to do, if they cannot be an edge list; or else null.
const char* other_shape(TableRows rows, const TableLayout& layout);

/// Warns of what looks like a misreading. The graph must have its arcs as the file lists them.
void add_doubts(GraphFile& file, const TableLayout& layout);

}  // namespace bfs::io
