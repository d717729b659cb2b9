#include "io/graph/result_tables.hpp"

#include <utility>

#include "io/graph/label_writer.hpp"

namespace bfs::io {
namespace {

template <class Writer>
void write_pair(Writer& row, const NodeLabels& labels, Pair pair, Depth distance, char terminator) {
  write_label(row, labels, pair.source, ',');
  write_label(row, labels, pair.target, ',');
  distance == kUnreached ? row.text({&terminator, 1}) : row.field(distance, terminator);
}

}  // namespace

void write_centralities(OutputFile& file, const NodeLabels& labels, std::span<const NodeId> sources,
                        std::span<const Centrality> totals) {
  TextWriter writer(file);
  writer.text("node,reached,depth_sum,eccentricity,closeness,harmonic\n");
  writer.rows(sources.size(), [&](TextBuffer& row, std::size_t i) {
    write_label(row, labels, sources[i], ',');
    row.field(totals[i].reached, ',');
    row.field(totals[i].depth_sum, ',');
    row.field(totals[i].eccentricity, ',');
    row.field(totals[i].closeness, ',');
    row.field(totals[i].harmonic, '\n');
  });
  writer.finish();
  file.commit();
}

void write_pair_distances(OutputFile& file, const NodeLabels& labels, std::span<const Pair> pairs,
                          std::span<const Depth> distances) {
  TextWriter writer(file);
  writer.text("source,target,distance\n");
  writer.rows(pairs.size(), [&](TextBuffer& row, std::size_t i) {
    write_pair(row, labels, pairs[i], distances[i], '\n');
  });
  writer.finish();
  file.commit();
}

DistanceTable::DistanceTable(OutputFile& file, NodeLabels labels)
    : file_(file), labels_(std::move(labels)), writer_(file) {
  writer_.text("source,node,depth\n");
}

void DistanceTable::add(NodeId source, std::span<const Distance> found) {
  constexpr std::size_t kHeldRows = 1 << 20;
  for (const Distance distance : found) {
    held_.push_back({source, distance});
    if (held_.size() == kHeldRows) flush();
  }
}

void DistanceTable::flush() {
  writer_.rows(held_.size(), [&](TextBuffer& row, std::size_t i) {
    write_label(row, labels_, held_[i].source, ',');
    write_label(row, labels_, held_[i].distance.node, ',');
    row.field(held_[i].distance.depth, '\n');
  });
  held_.clear();
}

void DistanceTable::commit() {
  flush();
  writer_.finish();
  file_.commit();
}

PathTable::PathTable(OutputFile& file, NodeLabels labels)
    : file_(file), labels_(std::move(labels)), writer_(file) {
  writer_.text("source,target,distance,path\n");
}

void PathTable::add(Pair pair, std::span<const NodeId> path) {
  write_pair(writer_, labels_, pair,
             path.empty() ? kUnreached : static_cast<Depth>(path.size() - 1), ',');
  std::string ids;
  for (const NodeId v : path) {
    if (!ids.empty()) ids += ' ';
    ids += labels_.are_names() ? quoted_field(guarded_name(labels_[v])) : labels_[v];
  }
  // To a spreadsheet "-5 -7" would be a formula.
  if (ids.starts_with('-') && path.size() > 1) ids.insert(0, "'");
  writer_.text((labels_.are_names() ? quoted_field(ids) : ids) + '\n');
}

void PathTable::commit() {
  writer_.finish();
  file_.commit();
}

}  // namespace bfs::io
