#include "io/graph/odd_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/escape.hpp"
#include "base/integers.hpp"
#include "io/graph/delimited_row.hpp"

namespace bfs::io {
namespace {

bool marks_missing_value(std::string_view id) {
  using namespace std::string_view_literals;
  constexpr std::array kMarks{"\\N"sv,  "NULL"sv,  "null"sv,    "NA"sv,    "N/A"sv,
                              "n/a"sv,  "<NA>"sv,  "NaN"sv,     "nan"sv,   "None"sv,
                              "#N/A"sv, "#REF!"sv, "#VALUE!"sv, "#NAME?"sv};
  return std::ranges::find(kMarks, id) != kMarks.end() ||
         std::ranges::all_of(id, [](char c) { return c == '-' || c == ':' || c == '?'; });
}

/// R writes exactly 1200000 as 1.2e+06. A longer form that lacks digits has been cut, and so has
/// any that went through a double with too few.
bool is_rounded(std::string_view id) {
  constexpr std::size_t kExponent = std::string_view("E+17").size();
  if (id.size() <= kExponent || id[id.size() - 3] != '+' || !is_number(std::string(id)))
    return false;
  const std::size_t mantissa = id.size() - kExponent;
  const std::uint64_t digits = parse_count(id.substr(id.size() - 2)).value_or(0) + 1;
  return digits > 16 || (digits >= mantissa && (mantissa > 4 || digits > 10));
}

}  // namespace

void OddCells::note(Oddity oddity, std::string_view text, std::uint64_t line) {
  Sighting& seen = sightings_[oddity];
  if (++seen.count == 1) seen = {1, line, std::string(text)};
}

void OddCells::check_id(std::string_view id, bool is_quoted, std::uint64_t line) {
  if (!is_quoted && !is_digit(id.back()) && marks_missing_value(id))
    note(Oddity::missing_value, id, line);
  if (is_rounded(id)) note(Oddity::rounded_id, id, line);
}

void OddCells::merge(const OddCells& other) {
  for (const auto& [oddity, more] : other.sightings_) {
    Sighting& seen = sightings_[oddity];
    const std::uint64_t count = seen.count + more.count;
    if (more.line < seen.line) seen = more;
    seen.count = count;
  }
}

std::vector<std::string> OddCells::warnings(const NodeLabels& labels) const {
  constexpr std::array kDoubts{
      "was read as a node, but may mark a missing value; remove such rows, or put it in quotes if "
      "it is a name",
      "looks rounded by a spreadsheet, which makes one node of several; export the ids again as "
      "text",
      "is the heading again, and was read as an edge; remove such rows",
      "was read as a comment; if it starts with a name or a spreadsheet's error, quote or mend it",
      "removes an edge, but was read as one"};
  std::vector<std::string> warnings;
  for (const auto& [oddity, seen] : sightings_) {
    warnings.push_back(fmt::format("{} on line {} ({} in all) {}", quote(seen.text), seen.line,
                                   seen.count, kDoubts.at(static_cast<std::size_t>(oddity))));
  }
  const NodeId most_strays = labels.size() / 10;
  std::vector<NodeId> strays;
  for (NodeId v = 0; labels.are_names() && v < labels.size() && strays.size() <= most_strays; ++v) {
    if (!plain_integer(labels[v])) strays.push_back(v);
  }
  if (!strays.empty() && strays.size() <= most_strays) {
    warnings.push_back(fmt::format("all ids were read as names, because {} is not an integer",
                                   quote(labels[strays[0]])));
  }
  return warnings;
}

}  // namespace bfs::io
