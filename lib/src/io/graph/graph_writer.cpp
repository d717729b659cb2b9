#include "io/graph/graph_writer.hpp"

#include <array>
#include <filesystem>

#include "bfs/error.hpp"
#include "io/graph/delimited_row.hpp"
#include "io/graph/formats.hpp"
#include "io/graph/ids_file.hpp"

namespace bfs {
namespace {

bool holds_ids(GraphFormat format, const Graph& graph, const NodeLabels& labels) {
  if (format == GraphFormat::edge_list) {
    // It cannot show a node with no edge, and its order of names would not be the graph's.
    for (NodeId v = 0; v < graph.node_count(); ++v) {
      if (graph.out()[v].empty() && graph.in()[v].empty()) return false;
    }
    return !labels.are_names();
  }
  const NodeId count = labels.size();
  const NodeId first = format == GraphFormat::matrix_market ? 1 : 0;
  return count == 0 || (!labels.are_names() && labels[0] == std::to_string(first) &&
                        labels[count - 1] == std::to_string(first + count - 1));
}

char delimiter_for(const std::string& path) {
  if (io::plain_ending(path) == ".csv") return ',';
  return io::plain_ending(path) == ".tsv" ? '\t' : io::kBlanks;
}

}  // namespace

GraphWriter::GraphWriter(const std::string& path, GraphFormat format)
    : path_(path),
      format_(format == GraphFormat::automatic ? io::format_of_name(path) : format),
      file_(path) {
  const bool is_foreign =
      format == GraphFormat::automatic && io::foreign_format_of_name(path) != nullptr;
  if (format_ == GraphFormat::automatic) format_ = GraphFormat::edge_list;
  if (is_foreign || format_ == GraphFormat::dimacs || format_ == GraphFormat::metis) {
    throw OutputError(path +
                      ": cannot write this format; end the name in .sg, .mtx, .el, .csv or .tsv");
  }
}

void GraphWriter::require_distinct_from(const std::string& path) const {
  file_.require_distinct_from({path}, "the input");
}

bool GraphWriter::write(const GraphPart& part, const NodeLabels& labels) {
  const Graph& graph = part.rows;
  const std::string ids_path = path_ + ".ids";
  bool needs_ids = !holds_ids(format_, graph, labels);
  if (needs_ids && file_.is_stream()) {
    if (format_ != GraphFormat::edge_list) {
      throw OutputError(
          path_ + ": this format needs an .ids file beside it for these ids; write to a file");
    }
    needs_ids = false;
  }
  std::error_code ignored;
  if (needs_ids && std::filesystem::exists(ids_path, ignored) && !io::is_ids_file(ids_path)) {
    throw OutputError(ids_path + ": cannot write: another kind of file has this name");
  }

  if (format_ == GraphFormat::serialized) {
    io::write_serialized(file_, part);
  } else if (format_ == GraphFormat::matrix_market) {
    io::write_matrix_market(file_, graph);
  } else {
    io::write_edge_list(file_, graph, labels, delimiter_for(path_));
  }
  if (needs_ids) {
    OutputFile ids(ids_path);
    io::write_ids_file(ids, graph, labels);
    OutputFile::commit_together(std::array{&file_, &ids});
  } else {
    file_.commit();
    if (!file_.is_stream()) io::remove_ids_of(path_);
  }
  return needs_ids;
}

}  // namespace bfs
