// The first rows of a table, and which of them are a heading.

#pragma once

#include <optional>

#include "io/graph/edge_list_layout.hpp"
#include "io/graph/table_evidence.hpp"

namespace bfs::io {

struct Sample {
  std::vector<Fields> rows;
  std::vector<std::uint64_t> lines;
  bool has_attributes = false;  // NetworkX's, which are left out of the rows
};

/// The column of the first of `words` that the row has.
std::optional<std::size_t> find_column(const Fields& row,
                                       std::initializer_list<std::string_view> words);

std::size_t integer_ids(const Fields& row);

Sample take_sample(TextScanner& scanner, char delimiter, EdgeListLayout& layout);

/// R and pandas can write a column of row names with no heading over it.
bool is_one_short(const Fields& heading, std::span<const Fields> rows);

/// How many of the sample's rows are titles, a count or a heading.
std::size_t count_heading_rows(const TextScanner& scanner, const Sample& sample, Header header,
                               EdgeListLayout& layout);

/// The same where the columns are given, by heading or by position.
std::size_t take_given_columns(const TextScanner& scanner, Sample sample,
                               const ReadOptions& options, EdgeListLayout& layout);

}  // namespace bfs::io
