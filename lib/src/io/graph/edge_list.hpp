// Edge lists: two ids a row, and any further columns ignored.

#pragma once

#include <memory>

#include "io/graph/name_table.hpp"
#include "io/graph/odd_cells.hpp"
#include "io/graph/side_files.hpp"
#include "io/graph/table_rule.hpp"
#include "io/graph/text_graph.hpp"

namespace bfs::io {

/// The rows of an edge list, still in the file's own ids. The nodes also depend on the files beside
/// it, which in an archive may come later.
class EdgeList {
 public:
  EdgeList(TextScanner& scanner, const ReadOptions& options);

  /// `known` are the ids from the file beside it, or null.
  TextGraph into_graph(const NodeLabels* known, const LdbcFiles& beside) &&;

 private:
  std::vector<EdgePart> parse_rows(TextScanner& scanner, const TableLayout& layout);

  std::string name_;
  TableLayout layout_;
  bool is_format_given_;
  std::unique_ptr<NameTable> names_ = std::make_unique<NameTable>();
  OddCells odd_cells_;
  std::vector<EdgePart> parts_;
};

}  // namespace bfs::io
