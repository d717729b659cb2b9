#include "io/graph/ids_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <unordered_set>

#include "bfs/error.hpp"
#include "graph/csr.hpp"
#include "graph/label_table.hpp"
#include "io/compressor.hpp"
#include "io/fields.hpp"
#include "io/graph/text_graph.hpp"
#include "io/text_writer.hpp"

namespace bfs::io {
namespace {

constexpr std::string_view kIdsSignature = "bfs-ids ";
constexpr std::string_view kIdsVersion = "1";

std::string graph_line_of(NodeId nodes, EdgeCount arcs, std::uint64_t hash) {
  return fmt::format("graph {} {} {:016x}", nodes, arcs, hash);
}

std::vector<std::string> read_listed_ids(TextScanner& scanner, bool are_names) {
  std::vector<std::string> ids;
  std::unordered_set<std::string> names;
  for (std::string_view line; scanner.next_line(line);) {
    if (are_names ? line.empty() || !names.emplace(line).second
                  : plain_integer(line) != line ||
                        (!ids.empty() && !is_lower_integer(ids.back(), line))) {
      scanner.fail(quote(line) +
                   (are_names ? " is empty or repeated" : " is not a higher integer"));
    }
    ids.emplace_back(line);
  }
  return ids;
}

}  // namespace

void IdsFile::require_belongs_to(NodeId nodes, EdgeCount arcs, std::uint64_t hash) const {
  if (graph_line == graph_line_of(nodes, arcs, hash)) return;
  throw InputError(
      path + ":2: these ids were written for another graph; convert again, or delete this file");
}

bool starts_like_ids(std::string_view text) {
  return text.substr(0, 3 + kIdsSignature.size()).find(kIdsSignature) !=
         std::string_view::npos;  // after a byte-order mark too
}

bool is_ids_file(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  try {
    std::string_view line;
    return TextScanner(path).next_line(line) && line.starts_with(kIdsSignature);
  } catch (const InputError&) {
    return false;
  }
}

void remove_ids_of(const std::string& graph_path) {
  std::error_code ignored;
  if (is_ids_file(graph_path + ".ids")) std::filesystem::remove(graph_path + ".ids", ignored);
}

std::optional<std::string> find_ids_path(const std::string& graph_path) {
  std::error_code ignored;
  for (const std::string& graph :
       {graph_path, std::filesystem::canonical(graph_path, ignored).string()}) {
    for (const std::string& path : {graph + ".ids", without_compression(graph) + ".ids"}) {
      if (!graph.empty() && is_ids_file(path)) return path;
    }
  }
  return std::nullopt;
}

IdsFile read_ids_file(const std::string& name, std::unique_ptr<ByteSource> bytes) {
  TextScanner scanner(name, std::move(bytes));
  std::string_view line;
  const auto next_line = [&] {
    if (!scanner.next_line(line)) scanner.fail("the ids file is truncated");
    return line;
  };
  if (next_line() != std::string(kIdsSignature).append(kIdsVersion)) {
    scanner.fail(fmt::format("this program reads ids files of version {}, not {}", kIdsVersion,
                             quote(line)));
  }
  IdsFile file{.path = name, .graph_line = std::string(next_line()), .labels = NodeLabels()};
  take_field(line);
  const std::uint64_t nodes = take_count(scanner, line, "nodes");
  if (const std::string problem = size_problem(nodes, 0); !problem.empty()) scanner.fail(problem);

  next_line();
  const std::string kind(take_field(line));
  if (kind == "range") {
    const std::uint64_t first = take_count(scanner, line, "the first id");
    if (first > std::numeric_limits<std::uint32_t>::max())
      scanner.fail("the first id is too large");
    file.labels = NodeLabels(static_cast<NodeId>(nodes), static_cast<std::uint32_t>(first));
    return file;
  }
  if (kind != "names" && kind != "integers") scanner.fail("expected range, integers or names");
  std::vector<std::string> ids = read_listed_ids(scanner, kind == "names");
  require_declared_count(scanner, 2, nodes, ids.size(), "ids");
  file.labels = LabelTable::from_text(
      kind == "names" ? LabelTable::Kind::names : LabelTable::Kind::integers, std::move(ids));
  return file;
}

void write_ids_file(OutputFile& file, const Graph& graph, const NodeLabels& labels) {
  const LabelTable& table = LabelTable::of(labels);
  TextWriter writer(file);
  writer.text(
      fmt::format("{}{}\n{}\n", kIdsSignature, kIdsVersion,
                  graph_line_of(graph.node_count(), graph.arc_count(), fingerprint(graph.out()))));
  if (table.kind == LabelTable::Kind::range) {
    writer.text(fmt::format("range {}\n", table.first));
  } else {
    writer.text(labels.are_names() ? "names\n" : "integers\n");
    for (NodeId v = 0; v < labels.size(); ++v) writer.text(labels[v] + '\n');
  }
  writer.finish();
}

}  // namespace bfs::io
