// Which format a file is in.

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "io/fields.hpp"
#include "io/graph/delimited_row.hpp"
#include "io/graph/formats.hpp"

namespace bfs::io {
namespace {

/// The fewest and most values in the rows that hold only integers, the first row aside.
struct RowWidths {
  std::size_t least = std::string_view::npos;
  std::size_t most = 0;

  explicit RowWidths(std::string_view sample) {
    for (bool is_first = true; !sample.empty();) {
      const std::string_view line = take_line(sample);
      if (holds_no_edge(line) || line.find_first_not_of("0123456789 \t") != std::string_view::npos)
        continue;
      if (std::exchange(is_first, false)) continue;
      least = std::min(least, count_fields(line));
      most = std::max(most, count_fields(line));
    }
  }

  [[nodiscard]] bool suit_edge_list() const { return most == 0 || (least == most && least >= 2); }
};

}  // namespace

std::string plain_ending(std::string_view path) {
  const std::filesystem::path name = lowercase(path);
  return (name.extension() == ".gz" ? name.stem() : name).extension();
}

GraphFormat format_of_name(std::string_view path) {
  static const std::map<std::string, GraphFormat> kEndings{
      {".mtx", GraphFormat::matrix_market}, {".mm", GraphFormat::matrix_market},
      {".gr", GraphFormat::dimacs},         {".dimacs", GraphFormat::dimacs},
      {".graph", GraphFormat::metis},       {".metis", GraphFormat::metis},
      {".sg", GraphFormat::serialized},     {".el", GraphFormat::edge_list},
      {".wel", GraphFormat::edge_list},     {".e", GraphFormat::edge_list},
      {".edges", GraphFormat::edge_list},   {".edgelist", GraphFormat::edge_list},
      {".csv", GraphFormat::edge_list},     {".tsv", GraphFormat::edge_list},
      {".konect", GraphFormat::edge_list}};
  const auto found = kEndings.find(plain_ending(path));
  return found == kEndings.end() ? GraphFormat::automatic : found->second;
}

GraphFormat detect_text_format(TextScanner& scanner, GraphFormat named) {
  constexpr std::size_t kMostEdgeColumns = 4;  // from, to, weight, time
  const std::string_view sample = scanner.sample();
  if (has_matrix_market_banner(sample)) return GraphFormat::matrix_market;
  if (has_dimacs_problem_line(sample)) return GraphFormat::dimacs;

  const MetisFit fit = metis_fit(sample, scanner.sample_is_whole());
  const RowWidths widths(sample);
  if (named == GraphFormat::metis && (fit != MetisFit::no || !widths.suit_edge_list()))
    return named;
  if (!widths.suit_edge_list()) {
    if (fit == MetisFit::likely ||
        (fit == MetisFit::possible && named != GraphFormat::edge_list && widths.most > 2)) {
      return GraphFormat::metis;
    }
    if (widths.most > kMostEdgeColumns) {
      scanner.fail_at(1,
                      "the rows have uneven lengths, like an adjacency list, but do not fit "
                      "METIS; choose with --format metis or --format edges");
    }
  } else if (fit == MetisFit::likely && named != GraphFormat::edge_list) {
    scanner.fail_at(1,
                    "this is valid both as METIS and as an edge list; choose with --format "
                    "metis or --format edges");
  }
  // Comments alone fill the sample, or arcs have lost their problem line.
  const bool starts_like_dimacs = sample.starts_with("c") || sample.starts_with("a ");
  return named == GraphFormat::dimacs && starts_like_dimacs ? named : GraphFormat::edge_list;
}

}  // namespace bfs::io
