// The fields of a row whose values may be names: CSV, TSV, or separated by blanks.

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bfs::io {

using Fields = std::vector<std::string>;

/// As a delimiter: any run of spaces and tabs.
inline constexpr char kBlanks = ' ';

/// Unquotes and trims the fields, and drops empty ones at the end. False if a quote is not closed.
bool split_row(std::string_view row, char delimiter, Fields& fields,
               std::vector<bool>* were_quoted = nullptr);

/// The delimiter that most of the rows use.
char detect_delimiter(std::span<const std::string_view> rows);

bool is_number(const std::string& cell);

/// A number as some spreadsheets show it: 1 234 567.
bool is_grouped_number(std::string_view cell);

/// Whether a row of an edge list is blank or a comment.
bool holds_no_edge(std::string_view row);

/// Whether a comment may be a row that starts with a name, such as #N/A or a hashtag.
bool looks_like_name(std::string_view comment);

/// A name as a spreadsheet must get it to keep it text: with ' before what could start a formula.
/// Different names stay different.
std::string guarded_name(std::string_view name);

/// A field for any delimiter, quoted if need be.
std::string quoted_field(std::string_view text);

}  // namespace bfs::io
