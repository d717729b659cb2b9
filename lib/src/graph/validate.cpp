#include "graph/validate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bfs/error.hpp"
#include "graph/gates.hpp"

namespace bfs {

void validate_rows(std::span<const EdgeCount> offsets, std::span<const NodeId> neighbors) {
  if (offsets.empty() || offsets.front() != 0 || offsets.back() != neighbors.size()) {
    throw InputError(
        fmt::format("offsets must run from 0 to the number of neighbors, {}", neighbors.size()));
  }
  const std::size_t nodes = offsets.size() - 1;
  if (nodes > kMaxNodes) throw InputError(fmt::format("more than {} nodes", kMaxNodes));
  if (const auto fall = std::ranges::is_sorted_until(offsets); fall != offsets.end()) {
    throw InputError(fmt::format("offsets fall at position {}", fall - offsets.begin()));
  }
  NodeId highest = 0;
  for (const NodeId neighbor : neighbors) highest = std::max(highest, neighbor);
  if (!neighbors.empty() && highest >= nodes) {
    throw InputError(fmt::format("neighbor {} is out of range for {} nodes", highest, nodes));
  }
}

void require_borrowable(bool are_simple, bool are_transposes) {
  if (!are_simple) throw InputError("borrowed rows must ascend, with no loops or repeats");
  if (!are_transposes) throw InputError("the in-edges must be the out-edges turned around");
}

void validate(const Circuit& circuit) {
  const std::vector<Node>& nodes = circuit.nodes;
  if (circuit.offsets.size() != nodes.size() + 1) {
    throw InputError(fmt::format("{} nodes need {} offsets, not {}", nodes.size(), nodes.size() + 1,
                                 circuit.offsets.size()));
  }
  validate_rows(circuit.offsets, circuit.neighbors);
  validate_nodes(nodes, circuit.frontier);
}

void refuse_node(std::size_t v) {
  throw InputError(fmt::format("node {} has an unknown gate or output", v));
}

void require_node(const char* role, NodeId v, NodeId nodes) {
  if (v >= nodes)
    throw InputError(fmt::format("{} {} is out of range for {} nodes", role, v, nodes));
}

void require_room(std::size_t size, std::size_t needed, const char* what) {
  if (size >= needed) return;
  throw InputError(fmt::format("{} has room for {}, and {} are needed", what, size, needed));
}

void validate_nodes(std::span<const Node> nodes, std::span<const NodeId> frontier) {
  for (std::size_t v = 0; v < nodes.size(); ++v) {
    if (!is_valid(nodes[v])) refuse_node(v);
  }
  if (frontier.size() > kMaxNodes) {
    throw InputError(fmt::format("more than {} frontier nodes", kMaxNodes));
  }
  for (const NodeId v : frontier) {
    if (v >= nodes.size() || !nodes[v].visited || nodes[v].output == kNoOutput) {
      throw InputError(fmt::format("frontier node {} is not a visited node with an output", v));
    }
  }
}

}  // namespace bfs
