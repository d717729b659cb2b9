#include "io/graph/node_lists.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/integers.hpp"
#include "bfs/error.hpp"
#include "io/archive.hpp"
#include "io/graph/table_rule.hpp"
#include "io/text_scanner.hpp"

namespace bfs::io {
namespace {

TextScanner open_list(const std::string& path) {
  const std::string name = path == "-" ? "standard input" : path;
  try {
    std::unique_ptr<ByteSource> bytes = decompressed(open_bytes(path));
    if (is_archive(*bytes)) throw ReadError("this is an archive; give the list itself");
    return {name, std::move(bytes)};
  } catch (const ReadError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

/// A name may also be spelled as our own CSV files guard it.
NodeId find_written(const NodeLabels& labels, std::string_view id) {
  const NodeId node = labels.find(id);
  if (node != kNoNode || !id.starts_with('\'') || guarded_name(id.substr(1)) != id) return node;
  return labels.find(id.substr(1));
}

/// A mark with a word right after it starts no comment: `#N/A` is a cell that went wrong.
bool is_remark(std::string_view line) {
  const std::string_view text = line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
  const bool is_marked_word = text.size() > 1 && (text[0] == '#' || text[0] == '%') &&
                              text[1] != text[0] && text[1] != ' ' && text[1] != '\t';
  return holds_no_edge(line) && !is_marked_word;
}

bool names_a_node_column(const std::string& field) {
  constexpr std::array kWords{"source", "sources", "src",    "from", "start", "origin", "seed",
                              "node",   "nodes",   "vertex", "id",   "ids",   "name"};
  return std::ranges::count(kWords, column_word(field)) > 0;
}

std::string taken_as_data(const std::string& path, std::uint64_t line) {
  return fmt::format("{}:{}: this looks like a heading, but was read as ids of the graph", path,
                     line);
}

class PairReader {
 public:
  PairReader(const std::string& path, const NodeLabels& labels, std::vector<std::string>& warnings)
      : path_(path), labels_(labels), warnings_(warnings), scanner_(open_list(path)) {
    constexpr std::size_t kSampledRows = 200;
    std::vector<std::string_view> rows;
    for (std::string_view text = scanner_.sample(); !text.empty() && rows.size() < kSampledRows;) {
      if (const std::string_view line = take_line(text); !is_remark(line)) rows.push_back(line);
    }
    delimiter_ = detect_delimiter(rows);
    has_several_rows_ = rows.size() > 1;
    titles_ = count_titles(rows);
  }

  std::vector<Pair> read() {
    std::vector<Pair> pairs;
    for (std::string_view line; scanner_.next_line(line);) {
      const bool is_closed = split_row(line, delimiter_, fields_);
      if (is_remark(line) && !holds_a_pair()) continue;  // a name may start with #
      if (titles_ > 0) {
        --titles_;
        continue;
      }
      if (!is_closed) scanner_.fail("a quote is not closed on its line");
      if (std::exchange(is_first_, false) && take_heading()) continue;
      if (fields_.size() <= std::max(ends_.from, ends_.to) || fields_.size() > columns_) {
        scanner_.fail("expected a source and a target, found " + quote(line) +
                      (fields_.size() > columns_
                           ? "; with more columns, head the two 'source' and 'target'"
                           : ""));
      }
      pairs.push_back({node(ends_.from, "source"), node(ends_.to, "target")});
    }
    return pairs;
  }

 private:
  [[nodiscard]] bool is_node(const std::string& id) const {
    return find_written(labels_, id) != kNoNode;
  }
  [[nodiscard]] bool holds_a_pair() const {
    return fields_.size() == 2 && is_node(fields_[0]) && is_node(fields_[1]);
  }

  /// The rows above a heading that names the columns, if they name no node.
  std::size_t count_titles(const std::vector<std::string_view>& rows) {
    constexpr std::size_t kMostTitles = 4;
    for (std::size_t i = 0; i < rows.size() && i <= kMostTitles; ++i) {
      split_row(rows[i], delimiter_, fields_);
      if (named_columns(fields_)) return i;
      if (std::ranges::any_of(fields_, [&](const std::string& id) { return is_node(id); })) break;
    }
    return 0;
  }

  /// A first row that is no pair could be a mistyped one, so it needs evidence of being a heading.
  bool take_heading() {
    const std::optional<TableColumns> named = named_columns(fields_);
    if (holds_a_pair()) {
      if (named) warnings_.push_back(taken_as_data(path_, scanner_.line_number()));
      return false;
    }
    if (named && (named->chosen == Chosen::by_file ||
                  !(is_node(fields_[named->from]) || is_node(fields_[named->to])))) {
      ends_ = *named;
      columns_ = fields_.size();
      return true;
    }
    if (fields_.size() != 2 || is_node(fields_[0]) || is_node(fields_[1])) return false;
    const auto is_word = [](const std::string& field) {
      return field.find_first_not_of("0123456789+-.,eE") != std::string::npos;
    };
    if (names_a_node_column(fields_[0]) ||
        (!labels_.are_names() && has_several_rows_ && std::ranges::all_of(fields_, is_word))) {
      return true;
    }
    scanner_.fail(not_in_graph(labels_, fields_[0], "source") +
                  "; if this is a heading, name the columns 'source' and 'target'");
  }

  NodeId node(std::size_t column, const char* role) const {
    const NodeId found = find_written(labels_, fields_[column]);
    if (found == kNoNode) scanner_.fail(not_in_graph(labels_, fields_[column], role));
    return found;
  }

  const std::string& path_;
  const NodeLabels& labels_;
  std::vector<std::string>& warnings_;
  TextScanner scanner_;
  char delimiter_ = kBlanks;
  TableColumns ends_;
  std::vector<std::string> fields_;
  std::size_t columns_ = 2;
  std::size_t titles_ = 0;
  bool has_several_rows_ = false;
  bool is_first_ = true;
};

}  // namespace

std::vector<NodeId> read_sources(const std::string& path, const NodeLabels& labels,
                                 std::vector<std::string>& warnings) {
  TextScanner scanner = open_list(path);
  std::vector<NodeId> sources;
  std::vector<std::string> fields;
  bool is_first = true;
  for (std::string_view line; scanner.next_line(line);) {
    // The line as it stands, or else as a row of one field: trimmed, unquoted, or with empty ones.
    std::string id(line);
    NodeId node = find_written(labels, id);
    for (const char delimiter : {'\t', ',', ';', '|'}) {
      if (node != kNoNode || !split_row(line, delimiter, fields) || fields.size() != 1) continue;
      if (fields[0].size() < id.size()) id = fields[0];
      node = find_written(labels, fields[0]);
    }
    if (node == kNoNode && is_remark(line)) continue;
    if (std::exchange(is_first, false) && names_a_node_column(id)) {
      if (node == kNoNode) continue;
      warnings.push_back(taken_as_data(path, scanner.line_number()));
    }
    if (node == kNoNode) scanner.fail(not_in_graph(labels, id, "source"));
    sources.push_back(node);
  }
  return sources;
}

std::vector<Pair> read_pairs(const std::string& path, const NodeLabels& labels,
                             std::vector<std::string>& warnings) {
  return PairReader(path, labels, warnings).read();
}

std::string not_in_graph(const NodeLabels& labels, std::string_view id, std::string_view role) {
  constexpr std::size_t kShown = 200;
  std::string hint = "which has no nodes";
  if (labels.size() > 0) {
    hint = labels.are_names()
               ? fmt::format("whose ids are names such as '{}'", printable(labels[0]))
               : fmt::format("whose {} ids run from {} to {}", labels.size(), labels[0],
                             labels[labels.size() - 1]);
  }
  return fmt::format("{} '{}' is not in the graph, {}", role, printable(id.substr(0, kShown)),
                     hint);
}

}  // namespace bfs::io
