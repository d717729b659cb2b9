// From a path to a Graph: decompress, detect the format, parse, and build the rows.

#include <fmt/format.h>

#include <algorithm>

#include "bfs/error.hpp"
#include "graph/csr.hpp"
#include "io/graph/format_names.hpp"
#include "io/graph/formats.hpp"
#include "io/graph/ids_file.hpp"
#include "io/gzip.hpp"

namespace bfs {
namespace io {
namespace {

void make_undirected(GraphFile& file, bool count_repeats) {
  const EdgeCount arcs = file.graph.arc_count();
  file.graph = file.graph.undirected();
  if (count_repeats) file.repeats_dropped += arcs - file.graph.arc_count() / 2;
}

GraphFile build_rows(TextGraph text, GraphFormat format) {
  std::vector<std::span<const Edge>> parts;
  parts.reserve(text.parts.size());
  for (const EdgePart& part : text.parts) parts.emplace_back(part.edges);
  Csr unsorted = group_by_source(text.labels.size(), parts);
  text.parts.clear();

  Dropped dropped;
  Graph graph = build_graph(std::move(unsorted), dropped);
  GraphFile file{.graph = std::move(graph),
                 .labels = text.labels,
                 .format = format,
                 .direction_reason = text.direction_reason,
                 .loops_dropped = dropped.loops - text.listed_nodes,
                 .repeats_dropped = dropped.repeats,
                 .warnings = text.warnings,
                 .columns = text.columns};
  const EdgeCount arcs = file.graph.arc_count();
  if (text.undirected) make_undirected(file, !text.lists_both_directions);
  if (text.lists_both_directions && file.graph.arc_count() != arcs) {
    throw ReadError(
        fmt::format("{} edges are listed at one end only; METIS lists each at both, and "
                    "counts a blank line as a node",
                    file.graph.arc_count() - arcs));
  }
  return file;
}

/// Any bytes could pass for an edge list of names, and the scanner only refuses zero bytes.
void refuse_binary(TextScanner& scanner) {
  std::uint64_t number = 1;
  for (std::string_view text = scanner.sample(); !text.empty(); ++number) {
    if (std::ranges::any_of(take_line(text), [](char c) { return c > 0 && c < '\t'; })) {
      scanner.fail_at(number, "a control character: this is binary data, not text");
    }
  }
}

bool is_table(const ReadOptions& options) {
  return !options.from_column.empty() || options.delimiter != 0;
}

GraphFile read_text(TextScanner& scanner, const ReadOptions& options, const std::string& name,
                    const NodeLabels* known) {
  if (scanner.sample().find_first_not_of(" \t\r\n") == std::string_view::npos &&
      scanner.sample_is_whole()) {
    scanner.fail("the file is empty");
  }
  refuse_binary(scanner);
  GraphFormat format = options.format;
  if (format == GraphFormat::automatic) {
    format = is_table(options) ? GraphFormat::edge_list
                               : detect_text_format(scanner, format_of_name(name));
  }
  switch (format) {
    case GraphFormat::matrix_market:
      return build_rows(read_matrix_market(scanner), format);
    case GraphFormat::dimacs:
      return build_rows(read_dimacs(scanner), format);
    case GraphFormat::metis:
      return build_rows(read_metis(scanner), format);
    default:
      return build_rows(read_edge_list(scanner, options, known, find_ldbc_files(name)), format);
  }
}

GraphFile read_any(const std::string& name, std::unique_ptr<ByteSource> bytes,
                   const ReadOptions& options, const NodeLabels* known) {
  const GraphFormat named = format_of_name(name);
  const bool guesses = options.format == GraphFormat::automatic && !is_table(options);
  if (guesses) refuse_foreign_format(name, *bytes);
  bytes = decompressed(std::move(bytes));
  if (guesses) refuse_foreign_format(name, *bytes);
  const bool is_cut_short = named == GraphFormat::serialized && bytes->peek(1) <= "\x01";
  if (options.format == GraphFormat::serialized ||
      (options.format == GraphFormat::automatic &&
       (is_cut_short || has_serialized_header(*bytes)))) {
    return read_serialized(*bytes);
  }
  TextScanner scanner(name, std::move(bytes));
  return read_text(scanner, options, name, known);
}

}  // namespace
}  // namespace io

GraphFile read_graph(const std::string& path, const ReadOptions& options) {
  using namespace io;
  const std::string name = path == "-" ? "standard input" : path;
  try {
    const std::optional<IdsFile> ids = find_ids_file(name);
    GraphFile file =
        read_any(name, open_bytes(path, options.progress), options, ids ? &ids->labels : nullptr);
    if (ids) {
      ids->require_belongs_to(file.graph);
      file.labels = ids->labels;
      file.ids_path = ids->path;
    }
    if (is_table(options) && file.format != GraphFormat::edge_list) {
      throw ReadError(fmt::format("--columns and --delimiter are for edge lists, and this is {}",
                                  format_name(file.format)));
    }
    const GraphFormat named = format_of_name(name);
    if (options.format == GraphFormat::automatic && !is_table(options) &&
        named != GraphFormat::automatic && named != file.format) {
      file.warnings.push_back(fmt::format("it is named as {}, but was read as {}",
                                          format_name(named), format_name(file.format)));
    }
    if (options.undirected && file.graph.directed()) {
      make_undirected(file, true);
      file.direction_reason = "as asked";
    }
    return file;
  } catch (const ReadError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace bfs
