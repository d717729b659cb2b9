#include "support/graph_files.hpp"

#include "support/process.hpp"

namespace bfs::test {

GraphFile read_as(const std::string& name, const std::string& contents,
                  const ReadOptions& options) {
  Scratch folder;
  return read_graph(folder.write(name, contents), options);
}

std::string spell(const GraphFile& file) {
  std::string text;
  for (NodeId u = 0; u < file.graph.node_count(); ++u) {
    if (file.graph.out()[u].empty()) text += file.labels[u] + ' ';
    for (const NodeId v : file.graph.out()[u]) text += file.labels[u] + '>' + file.labels[v] + ' ';
  }
  if (!text.empty()) text.pop_back();
  return text;
}

std::string gzipped(const std::string& contents) {
  Scratch folder;
  folder.write("plain", contents);
  return run(folder, "gzip <plain").out;
}

}  // namespace bfs::test
