// The rule by which a table becomes an edge list. docs/formats.md states it.

#pragma once

#include <optional>
#include <span>

#include "io/graph/delimited_row.hpp"
#include "io/graph/edge_list_layout.hpp"
#include "io/graph/text_graph.hpp"

namespace bfs::io {

inline constexpr std::size_t kMostHeadingRows = 4;

/// The first rows of a table, which are the evidence.
struct Sample {
  std::vector<Fields> rows;
  std::vector<std::uint64_t> lines;
  bool has_attributes = false;  // NetworkX's, which are left out of the rows
};

/// The delimiter that most of the rows use.
char detect_delimiter(const std::vector<std::string_view>& rows);

/// A column name in lower case, without marks or an "id" or "node" around it.
std::string column_word(const std::string& field);

/// Takes the columns from a heading that names them.
bool take_columns(const Fields& row, EdgeListLayout& layout);

/// How many of the sample's rows are titles, a count or a heading.
std::size_t count_heading_rows(const TextScanner& scanner, const Sample& sample, Header header,
                               EdgeListLayout& layout);

/// R and pandas can write a column of row numbers with no heading over it.
bool is_one_short(const Fields& heading, std::span<const Fields> rows);

/// Warns of a table whose columns are in doubt. If it cannot be an edge list, returns what it
/// looks like. The sample is without its headings.
std::string weigh_evidence(Sample body, EdgeListLayout& layout);

/// Warns of what looks like a misreading once the whole file is known.
void add_doubts(TextGraph& graph, const EdgeListLayout& layout);

}  // namespace bfs::io
