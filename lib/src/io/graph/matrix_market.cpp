// Matrix Market: a banner, comments, "rows columns entries", then "row column [value]" from 1.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "io/fields.hpp"
#include "io/graph/formats.hpp"
#include "io/text_writer.hpp"

namespace bfs::io {
namespace {

/// The rest of the line if it is a banner. Copies with one % or a space after it are common.
std::optional<std::string> banner_words(std::string_view line) {
  constexpr std::string_view kName = "matrixmarket";
  const std::size_t start = line.find_first_not_of(" \t\"%");
  if (start == std::string_view::npos || line.find('%') > start) return std::nullopt;
  if (lowercase(line.substr(start, kName.size())) != kName) return std::nullopt;
  return lowercase(line.substr(start + kName.size()));
}

bool is_matrix_comment(std::string_view first_field) {
  return first_field.empty() || first_field.front() == '%' || first_field.front() == '#';
}

/// Returns the symmetry.
std::string read_banner(TextScanner& scanner) {
  std::optional<std::string> banner;
  for (std::string_view line; !banner;) {
    if (!scanner.next_line(line)) scanner.fail_at(1, "there is no %%MatrixMarket banner");
    banner = banner_words(line);
  }
  std::string_view words = *banner;
  const auto take_one_of = [&](std::initializer_list<std::string_view> known, const char* what) {
    const std::string_view word = take_field(words);
    if (word == "array") {
      scanner.fail("this is a dense (array) matrix, which lists no edges; save it as coordinate");
    }
    if (std::ranges::find(known, word) == known.end()) {
      scanner.fail(fmt::format("the banner's {} is {}, not one of: {}", what, quote(word),
                               fmt::join(known, ", ")));
    }
    return std::string(word);
  };
  take_one_of({"matrix"}, "object");
  take_one_of({"coordinate"}, "format");
  take_one_of({"real", "double", "complex", "integer", "unsigned-integer", "pattern"}, "field");
  return take_one_of({"general", "symmetric", "skew-symmetric", "hermitian"}, "symmetry");
}

}  // namespace

bool has_matrix_market_banner(std::string_view sample) {
  while (!sample.empty()) {
    std::string_view line = take_line(sample);
    if (banner_words(line)) return true;
    const std::string_view first = take_field(line);
    if (!first.empty() && is_digit(first.front())) break;
  }
  return false;
}

TextGraph read_matrix_market(TextScanner& scanner) {
  const std::string symmetry = read_banner(scanner);
  std::string_view line;
  for (std::string_view rest; is_matrix_comment(take_field(rest)); rest = line) {
    if (!scanner.next_line(line)) scanner.fail("the size line 'rows columns entries' is missing");
  }
  const std::uint64_t size_line = scanner.line_number();
  if (count_fields(line) != 3) {
    scanner.fail(
        fmt::format("expected the size line 'rows columns entries', found {}; if it was "
                    "removed, use --format edges{}",
                    quote(line), symmetry == "general" ? "" : " --undirected"));
  }
  const std::uint64_t nodes = take_count(scanner, line, "rows");
  const std::uint64_t columns = take_count(scanner, line, "columns");
  const std::uint64_t entries = take_count(scanner, line, "entries");
  if (nodes != columns) {
    scanner.fail(fmt::format("the matrix is rectangular, {} x {}; only a square one is a graph",
                             nodes, columns));
  }
  if (const std::string problem = size_problem(nodes, entries); !problem.empty())
    scanner.fail(problem);

  std::vector<EdgePart> parts = parse_blocks(scanner, [&](const TextBlock& block) {
    EdgePart part;
    part.edges.reserve(block.lines);
    block.for_each_line([&](std::string_view row, std::uint64_t number) {
      const std::string_view first = take_field(row);
      if (is_matrix_comment(first)) return;
      part.edges.push_back({one_based_node(scanner, number, first, nodes),
                            one_based_node(scanner, number, take_field(row), nodes)});
    });
    return part;
  });
  require_declared_count(scanner, size_line, entries, count_edges(parts), "entries");
  return {.parts = std::move(parts),
          .labels = NodeLabels(static_cast<NodeId>(nodes), 1),
          .undirected = symmetry != "general",
          .direction_reason = "the banner says " + symmetry};
}

void write_matrix_market(OutputFile& file, const Graph& graph) {
  const bool directed = graph.directed();
  TextWriter writer(file);
  writer.text(fmt::format("%%MatrixMarket matrix coordinate pattern {0}\n{1} {1} {2}\n",
                          directed ? "general" : "symmetric", graph.node_count(),
                          graph.arc_count() / (directed ? 1 : 2)));
  for (NodeId u = 0; u < graph.node_count(); ++u) {
    for (const NodeId v : graph.out()[u]) {
      if (!directed && v > u) break;  // a symmetric file holds the lower triangle
      writer.field(u + 1, ' ');
      writer.field(v + 1, '\n');
    }
  }
  writer.finish();
}

}  // namespace bfs::io
