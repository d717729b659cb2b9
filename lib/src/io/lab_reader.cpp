// Reads the lab's files one after the other, each checked against those before it, so that a
// fault is reported at its line and pipes work. Vectors grow with the rows that really arrive.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "bfs/circuit.hpp"
#include "bfs/error.hpp"
#include "graph/gates.hpp"
#include "io/lab_table.hpp"

namespace bfs {
namespace {

using io::LabTable;

std::vector<EdgeCount> read_offsets(const CircuitFiles& files) {
  LabTable table(files.offsets, 1);
  std::vector<EdgeCount> offsets;
  offsets.reserve(table.rows_to_reserve());
  for (std::int64_t previous = 0; table.next_row(); previous = table[0]) {
    if (offsets.empty() && table[0] != 0) {
      table.fail(fmt::format("the first offset must be 0, not {}", table[0]));
    }
    if (table[0] < previous) {
      table.fail(fmt::format("offsets must not fall, but {} follows {}", table[0], previous));
    }
    if (offsets.size() > kMaxNodes) table.fail(fmt::format("more than {} nodes", kMaxNodes));
    offsets.push_back(static_cast<EdgeCount>(table[0]));
  }
  if (offsets.empty()) table.fail_at_count("there are no offsets; n nodes need n + 1");
  return offsets;
}

NodeId node_id(const LabTable& table, std::size_t nodes, const CircuitFiles& files) {
  if (table[0] < 0 || std::cmp_greater_equal(table[0], nodes)) {
    table.fail(fmt::format("node {} is out of range: {} describes {} nodes, numbered from 0",
                           table[0], files.offsets, nodes));
  }
  return static_cast<NodeId>(table[0]);
}

std::vector<NodeId> read_neighbors(const CircuitFiles& files,
                                   const std::vector<EdgeCount>& offsets) {
  LabTable table(files.neighbors, 1);
  std::vector<NodeId> neighbors;
  neighbors.reserve(table.rows_to_reserve());
  while (table.next_row()) neighbors.push_back(node_id(table, offsets.size() - 1, files));
  if (neighbors.size() != offsets.back()) {
    table.fail_at_count(fmt::format("there are {} neighbors, but the last offset in {} is {}",
                                    neighbors.size(), files.offsets, offsets.back()));
  }
  return neighbors;
}

std::vector<Node> read_nodes(const CircuitFiles& files, std::size_t expected) {
  LabTable table(files.nodes, LabTable::kNodeColumns);
  const auto value = [&](std::size_t column, int lowest, int highest, const char* rule) {
    if (table[column] < lowest || table[column] > highest) {
      table.fail(fmt::format("{}, not {}", rule, table[column]));
    }
    return static_cast<std::int8_t>(table[column]);
  };
  std::vector<Node> nodes;
  nodes.reserve(expected);
  while (table.next_row()) {
    nodes.push_back({
        .visited = value(0, 0, 1, "visited must be 0 or 1") == 1,
        .gate = static_cast<Gate>(value(1, 0, kGateCount - 1, "the gate must be 0 to 5")),
        .input = value(2, 0, 1, "the input must be 0 or 1") == 1,
        .output = value(3, kNoOutput, 1, "the output must be -1, 0 or 1"),
    });
  }
  if (nodes.size() != expected) {
    table.fail_at_count(fmt::format("there are {} nodes, but the {} offsets in {} describe {}",
                                    nodes.size(), expected + 1, files.offsets, expected));
  }
  return nodes;
}

std::vector<NodeId> read_frontier(const CircuitFiles& files, const std::vector<Node>& nodes) {
  LabTable table(files.frontier, 1);
  std::vector<NodeId> frontier;
  while (table.next_row()) {
    const NodeId v = node_id(table, nodes.size(), files);
    if (!nodes[v].visited || nodes[v].output == kNoOutput) {
      table.fail(fmt::format("frontier node {} {} in {}", v,
                             nodes[v].visited ? "has no output" : "is not visited", files.nodes));
    }
    frontier.push_back(v);
  }
  return frontier;
}

Circuit read_in_order(const CircuitFiles& files) {
  Circuit circuit;
  circuit.offsets = read_offsets(files);
  circuit.neighbors = read_neighbors(files, circuit.offsets);
  circuit.nodes = read_nodes(files, circuit.offsets.size() - 1);
  circuit.frontier = read_frontier(files, circuit.nodes);
  return circuit;
}

bool is_valid(const CircuitFiles& files) {
  try {
    read_in_order(files);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// Another order in which the files are valid, if they are cheap to read again.
std::string swap_advice(const CircuitFiles& files) {
  constexpr std::uintmax_t kCheapBytes = 16 << 20;
  const std::array paths{files.offsets, files.neighbors, files.nodes, files.frontier};
  for (const std::string& path : paths) {
    std::error_code not_a_file;
    if (std::filesystem::file_size(path, not_a_file) > kCheapBytes || not_a_file) return {};
  }
  for (std::array<std::size_t, 4> order{0, 1, 2, 3}; std::ranges::next_permutation(order).found;) {
    const CircuitFiles other{paths[order[0]], paths[order[1]], paths[order[2]], paths[order[3]]};
    if (is_valid(other)) {
      return fmt::format("\nThe arguments look swapped. This order is valid: {} {} {} {}",
                         other.offsets, other.neighbors, other.nodes, other.frontier);
    }
  }
  return {};
}

}  // namespace

Circuit read_circuit(const CircuitFiles& files) {
  try {
    return read_in_order(files);
  } catch (const InputError& error) {
    throw InputError(error.what() + swap_advice(files));
  }
}

}  // namespace bfs
