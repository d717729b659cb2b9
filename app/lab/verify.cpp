#include "lab/verify.hpp"

#include <array>

#include "bfs/error.hpp"
#include "bfs/step.hpp"
#include "graph/gates.hpp"
#include "io/lab_table.hpp"

namespace bfs::app {
namespace {

using std::to_string;

void note(Faults& faults, FaultKind kind, const std::string& example) {
  constexpr std::size_t kExamples = 3;
  Fault& fault = faults[kind];
  if (++fault.count <= kExamples) fault.examples.push_back(example);
}

std::optional<ResultFile> read_result(const std::string& path, const char* role, Faults& faults) {
  try {
    io::LabTable table(path, 1);
    ResultFile file{.count = table.release_count(), .rows = {}};
    while (table.next_row()) file.rows.push_back(table[0]);
    if (file.count != file.rows.size()) {
      note(faults, FaultKind::wrong_count,
           std::string(role) + " says " + to_string(file.count) + " and has " +
               to_string(file.rows.size()) + " rows");
    }
    return file;
  } catch (const InputError& error) {
    note(faults, FaultKind::unreadable, error.what());
    return std::nullopt;
  }
}

/// For each node, bit b is set if some frontier parent would give it the output b.
std::vector<std::uint8_t> legal_outputs(const Circuit& circuit) {
  std::vector<std::uint8_t> legal(circuit.nodes.size());
  for (const NodeId parent : circuit.frontier) {
    const bool signal = circuit.nodes[parent].output == 1;
    for (EdgeCount e = circuit.offsets[parent]; e < circuit.offsets[parent + 1]; ++e) {
      const Node& node = circuit.nodes[circuit.neighbors[e]];
      if (node.visited) continue;
      const std::uint8_t bit = evaluate(node.gate, signal, node.input) ? 2 : 1;
      legal[circuit.neighbors[e]] |= bit;
    }
  }
  return legal;
}

void note_next_level(const Circuit& circuit, const Column& next_level, Faults& faults) {
  const std::vector<std::uint8_t> legal = legal_outputs(circuit);
  std::vector<bool> listed(legal.size());
  for (const std::int64_t id : next_level) {
    const auto v = static_cast<std::size_t>(id);
    const std::string node = "node " + to_string(id);
    if (v >= legal.size()) {
      note(faults, FaultKind::unreachable, node + " does not exist");
    } else if (circuit.nodes[v].visited) {
      note(faults, FaultKind::already_visited, node);
    } else if (legal[v] == 0) {
      note(faults, FaultKind::unreachable, node + " has no parent in the frontier");
    } else if (listed[v]) {
      note(faults, FaultKind::repeated, node);
    } else {
      listed[v] = true;
    }
  }
  for (std::size_t v = 0; v < legal.size(); ++v) {
    if (legal[v] != 0 && !listed[v]) note(faults, FaultKind::lost, "node " + to_string(v));
  }
}

void note_outputs(const Circuit& circuit, const Column& outputs, bool exact, Faults& faults) {
  const std::vector<std::uint8_t> legal = legal_outputs(circuit);
  if (outputs.size() != legal.size()) {
    note(faults, FaultKind::wrong_count,
         "there are " + to_string(outputs.size()) + " outputs for " + to_string(legal.size()) +
             " nodes");
  }
  const std::vector<std::int8_t> sequential =
      step(circuit, {.strategy = Strategy::sequential}).outputs;
  for (std::size_t v = 0; v < outputs.size() && v < legal.size(); ++v) {
    const bool is_legal = legal[v] == 3 && (outputs[v] == 0 || outputs[v] == 1);
    if (outputs[v] == sequential[v] || (is_legal && !exact)) continue;
    const Node& node = circuit.nodes[v];
    const std::string role =
        legal[v] == 0 ? "not in the next level"
                      : gate_name(node.gate) + std::string(", input ") + (node.input ? "1" : "0");
    note(faults, is_legal ? FaultKind::later_parent : FaultKind::wrong_output,
         "node " + to_string(v) + " (" + role + ") is " + to_string(outputs[v]) + ", not " +
             to_string(sequential[v]));
  }
}

}  // namespace

const char* fault_name(FaultKind kind) {
  constexpr std::array kNames{
      "unreadable file", "wrong count", "unreachable node", "already visited node",
      "repeated node",   "lost node",   "wrong output",     "output from a later parent"};
  return kNames.at(static_cast<std::size_t>(kind));
}

const char* gate_name(Gate gate) {
  constexpr std::array kNames{"AND", "OR", "NAND", "NOR", "XOR", "XNOR"};
  return kNames.at(static_cast<std::size_t>(gate));
}

Verdict verify_step(const Circuit& circuit, const std::string& outputs_path,
                    const std::string& next_level_path, bool exact) {
  Verdict verdict;
  Faults& faults = verdict.faults;
  verdict.outputs = read_result(outputs_path, "nodeOutput", faults);
  if (verdict.outputs) note_outputs(circuit, verdict.outputs->rows, exact, faults);
  verdict.next_level = read_result(next_level_path, "nextLevelNodes", faults);
  if (verdict.next_level) note_next_level(circuit, verdict.next_level->rows, faults);
  return verdict;
}

Faults verify_outputs(const Circuit& circuit, const Column& outputs, bool exact) {
  Faults faults;
  note_outputs(circuit, outputs, exact, faults);
  return faults;
}

Faults verify_next_level(const Circuit& circuit, const Column& next_level) {
  Faults faults;
  note_next_level(circuit, next_level, faults);
  return faults;
}

}  // namespace bfs::app
