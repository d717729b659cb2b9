#include "lab/lab_files.hpp"

#include <array>
#include <filesystem>

#include "io/lab_table.hpp"
#include "io/text_writer.hpp"

namespace bfs::app {
namespace {

template <class Integer>
void write_column(OutputFile& file, const std::vector<Integer>& values) {
  io::TextWriter writer(file);
  writer.field(values.size(), '\n');
  for (const Integer value : values) writer.field(value, '\n');
  writer.finish();
}

void write_nodes(OutputFile& file, const std::vector<Node>& nodes) {
  io::TextWriter writer(file);
  writer.field(nodes.size(), '\n');
  for (const Node& node : nodes) {
    writer.field(node.visited ? 1 : 0, ',');
    writer.field(static_cast<int>(node.gate), ',');
    writer.field(node.input ? 1 : 0, ',');
    writer.field(node.output, '\n');
  }
  writer.finish();
}

}  // namespace

void write_step_result(const StepResult& result, OutputFile& outputs, OutputFile& next_level) {
  // What went to a stream cannot be taken back, so streams go last.
  for (const bool streams : {false, true}) {
    if (outputs.is_stream() == streams) write_column(outputs, result.outputs);
    if (next_level.is_stream() == streams) write_column(next_level, result.next_level);
  }
  OutputFile::commit_together(std::array{&outputs, &next_level});
}

void write_circuit(const Circuit& circuit, const CircuitFiles& files) {
  OutputFile offsets(files.offsets);
  OutputFile neighbors(files.neighbors);
  OutputFile nodes(files.nodes);
  OutputFile frontier(files.frontier);
  offsets.require_distinct_from({files.neighbors, files.nodes, files.frontier}, "another output");
  neighbors.require_distinct_from({files.nodes, files.frontier}, "another output");
  nodes.require_distinct_from({files.frontier}, "another output");

  write_column(offsets, circuit.offsets);
  write_column(neighbors, circuit.neighbors);
  write_nodes(nodes, circuit.nodes);
  write_column(frontier, circuit.frontier);
  OutputFile::commit_together(std::array{&offsets, &neighbors, &nodes, &frontier});
}

std::vector<std::int64_t> read_lab_column(const std::string& path) {
  io::LabTable table(path, 1);
  std::vector<std::int64_t> values;
  while (table.next_row()) values.push_back(table[0]);
  return values;
}

CircuitFiles circuit_files_in(const std::string& folder) {
  const std::filesystem::path base(folder);
  return {base / "input1.raw", base / "input2.raw", base / "input3.raw", base / "input4.raw"};
}

std::vector<std::string> paths_of(const CircuitFiles& files) {
  return {files.offsets, files.neighbors, files.nodes, files.frontier};
}

}  // namespace bfs::app
