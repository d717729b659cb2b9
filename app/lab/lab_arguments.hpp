// The lab's six files and launch shape, as several commands take them.

#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>
#include <string>
#include <vector>

#include "bfs/step.hpp"
#include "common/options.hpp"
#include "gpu/context.hpp"
#include "lab/lab_files.hpp"

namespace bfs::app {

struct LabPaths {
  CircuitFiles inputs;
  std::string outputs;
  std::string next_level;

  static LabPaths in(const std::filesystem::path& folder) {
    return {circuit_files_in(folder), folder / "nodeOutput.raw", folder / "nextLevelNodes.raw"};
  }

  [[nodiscard]] std::vector<std::string> after(std::vector<std::string> command) const {
    command.insert(command.end(), {inputs.offsets, inputs.neighbors, inputs.nodes, inputs.frontier,
                                   outputs, next_level});
    return command;
  }
};

inline void add_lab_inputs(CLI::App& command, CircuitFiles& files) {
  add_path(command, "input1", files.offsets, "Row offsets");
  add_path(command, "input2", files.neighbors, "Neighbor ids");
  add_path(command, "input3", files.nodes, "A row for each node: visited,gate,input,output");
  add_path(command, "input4", files.frontier, "The current level");
}

inline void add_lab_paths(CLI::App& command, LabPaths& paths) {
  add_lab_inputs(command, paths.inputs);
  add_path(command, "nodeOutput", paths.outputs, "Every node's output after the step");
  add_path(command, "nextLevelNodes", paths.next_level, "The nodes that the step visited");
}

inline void add_shape_options(CLI::App& command, LaunchShape& shape, bool has_queue) {
  constexpr unsigned kLargestBlock = 1024;
  add_number(command, "--blocks", shape.blocks, 1, cuda::kMostBlocks,
             "Blocks in the grid (default: a thread for each frontier node)");
  add_number(command, "--block-size", shape.block_size, 1, kLargestBlock,
             "Threads in a block (default: 128)");
  if (!has_queue) return;
  add_number(command, "--queue-capacity", shape.queue_capacity, 1, kMaxNodes,
             "Nodes that a block's queue holds (for `block`, 16 for each thread by default)");
}

}  // namespace bfs::app
