#pragma once

#include "graph/label_table.hpp"
#include "io/graph/delimited_row.hpp"
#include "io/text_writer.hpp"

namespace bfs::io {

/// Writes a node's own id as a field that stays text in a spreadsheet.
template <class Writer>
void write_label(Writer& writer, const NodeLabels& labels, NodeId v, char terminator) {
  const LabelTable& table = LabelTable::of(labels);
  if (table.kind == LabelTable::Kind::range) {
    writer.field(std::uint64_t{table.first} + v, terminator);
  } else if (table.kind == LabelTable::Kind::small_integers) {
    writer.field(table.small[v], terminator);
  } else {
    const std::string& text = table.text[v];
    writer.text((labels.are_names() ? quoted_field(guarded_name(text)) : text) + terminator);
  }
}

}  // namespace bfs::io
