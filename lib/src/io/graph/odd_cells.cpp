#include "io/graph/odd_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/escape.hpp"
#include "base/integers.hpp"
#include "io/graph/delimited_row.hpp"

namespace bfs::io {
namespace {

/// A spreadsheet keeps this many digits of a number.
constexpr std::size_t kKeptDigits = 15;

/// As databases, R, pandas, Stata and spreadsheets write one. Case counts: Na and Nan are names.
bool marks_missing_value(std::string_view id) {
  using namespace std::string_view_literals;
  constexpr std::array kMarks{"\\N"sv, "NULL"sv, "Null"sv, "null"sv, "(null)"sv, "<null>"sv,
                              "NA"sv,  "N/A"sv,  "n/a"sv,  "<NA>"sv, "NaN"sv,    "nan"sv,
                              "NAN"sv, "NaT"sv,  "None"sv, "#N/A"sv};
  const auto is_filler = [](char c) { return c == '-' || c == ':' || c == '?' || c == '.'; };
  const bool is_error_cell = id.starts_with('#') && (id.ends_with('!') || id == "#NAME?");
  return is_error_cell || std::ranges::all_of(id, is_filler) ||
         std::ranges::find(kMarks, id) != kMarks.end();
}

/// R writes exactly 1200000 as 1.2e+06. A longer form that lacks digits has been cut, and so has
/// any that went through a double with too few.
bool is_rounded(std::string_view id) {
  if (id.size() < std::string_view("1E+17").size()) return false;
  const bool has_sign = id[id.size() - 3] == '+';
  const std::size_t mantissa = id.size() - (has_sign ? 4 : 3);
  // Without a sign or a point, it may be a hexadecimal name.
  if ((id[mantissa] != 'e' && id[mantissa] != 'E') || (!has_sign && id[1] != '.') ||
      !is_number(std::string(id)))
    return false;
  const std::uint64_t digits = parse_count(id.substr(id.size() - 2)).value_or(0) + 1;
  return digits > kKeptDigits + 1 || (digits >= mantissa && (mantissa > 4 || digits > 10));
}

/// Whether all long integers end in zeros where a spreadsheet has no digits left. They come last.
bool are_padded(const NodeLabels& labels) {
  constexpr std::size_t kTellingZeros = 4;
  std::size_t zeros = 0;
  for (NodeId v = labels.size(); v > 0 && labels[v - 1].size() > kKeptDigits; --v) {
    const std::string id = labels[v - 1];
    const std::size_t last = id.find_last_not_of('0');
    if (last >= kKeptDigits) return false;
    if (last > 0) zeros += id.size() - kKeptDigits;
  }
  return zeros >= kTellingZeros;
}

/// A name among ids of which three quarters are integers, or else kNoNode.
NodeId stray_name(const NodeLabels& labels) {
  std::vector<NodeId> names;
  for (NodeId v = 0; v < labels.size(); ++v) {
    if (!plain_integer(labels[v])) names.push_back(v);
    if (names.size() > labels.size() / 4) return kNoNode;
  }
  return names.empty() ? kNoNode : names[0];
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
      "was read as a comment; quote its first id if that is a name, or mend it if it is a "
      "spreadsheet's error",
      "removes an edge, but was read as one"};
  std::vector<std::string> warnings;
  warnings.reserve(sightings_.size());
  for (const auto& [oddity, seen] : sightings_) {
    warnings.push_back(fmt::format("{} on line {} ({} in all) {}", quote(seen.text), seen.line,
                                   seen.count, kDoubts.at(static_cast<std::size_t>(oddity))));
  }
  if (!warnings.empty()) return warnings;  // which name the cause of what follows
  if (!labels.are_names()) {
    if (are_padded(labels)) {
      warnings.push_back(fmt::format("{} ends in zeros, as all long ids here do, and {}",
                                     quote(labels[labels.size() - 1]),
                                     kDoubts.at(static_cast<std::size_t>(Oddity::rounded_id))));
    }
  } else if (const NodeId stray = stray_name(labels); stray != kNoNode) {
    warnings.push_back(fmt::format("all ids were read as names, because {} is not an integer",
                                   quote(labels[stray])));
  }
  return warnings;
}

}  // namespace bfs::io
