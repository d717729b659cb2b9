// Results as CSV, in the graph file's own ids.

#pragma once

#include <span>
#include <string_view>

#include "bfs/batch.hpp"
#include "io/graph/label_writer.hpp"
#include "io/text_writer.hpp"

namespace bfs::app {

/// Writes the heading, and then format(buffer, i) for each row on all threads. Commits the file.
template <class Format>
void write_table(OutputFile& file, std::string_view heading, std::size_t rows,
                 const Format& format) {
  io::TextWriter writer(file);
  writer.text(heading);
  writer.rows(rows, format);
  file.commit();
}

/// source,target,distance; the last is empty if there is no path.
template <class Writer>
void write_pair(Writer& row, const NodeLabels& labels, Pair pair, Depth distance, char terminator) {
  io::write_label(row, labels, pair.source, ',');
  io::write_label(row, labels, pair.target, ',');
  distance == kUnreached ? row.text({&terminator, 1}) : row.field(distance, terminator);
}

inline void write_pair_distances(OutputFile& file, const NodeLabels& labels,
                                 std::span<const Pair> pairs, std::span<const Depth> distances) {
  write_table(file, "source,target,distance\n", pairs.size(),
              [&](io::TextBuffer& row, std::size_t i) {
                write_pair(row, labels, pairs[i], distances[i], '\n');
              });
}

}  // namespace bfs::app
