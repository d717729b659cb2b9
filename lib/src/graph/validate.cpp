#include "graph/validate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "bfs/error.hpp"
#include "graph/gates.hpp"

namespace bfs {
namespace {

struct PieceCheck {
  NodeId highest = 0;
  std::uint64_t faults = 0;
  std::uint64_t upward = 0;
  std::uint64_t downward = 0;
};

/// It has no branch on an arc, and AVX-512 can multiply 64-bit lanes. g++ 11 cannot ask for that.
#if defined(__x86_64__) && (defined(__clang__) || __GNUC__ >= 12)
[[gnu::target_clones("arch=x86-64-v4", "default")]]
#endif
PieceCheck check_piece(const EdgeCount* offsets, const NodeId* neighbors, std::size_t first,
                       std::size_t last, NodeId first_node) {
  PieceCheck piece{};  // Clang cannot link a constructor call from a cloned function
  for (std::size_t row = first; row < last; ++row) {
    const NodeId u = first_node + static_cast<NodeId>(row);
    for (EdgeCount e = offsets[row]; e < offsets[row + 1]; ++e) {
      const NodeId v = neighbors[e];
      const std::uint64_t hash = hash_of_arc(std::min(u, v), std::max(u, v));
      piece.highest = std::max(piece.highest, v);
      piece.faults += u == v ? 1 : 0;
      piece.upward += u < v ? hash : 0;
      piece.downward += u > v ? hash : 0;
    }
    for (EdgeCount e = offsets[row] + 1; e < offsets[row + 1]; ++e) {
      piece.faults += neighbors[e] <= neighbors[e - 1] ? 1 : 0;
    }
  }
  return piece;
}

}  // namespace

RowsCheck validate_rows(std::span<const EdgeCount> offsets, std::span<const NodeId> neighbors) {
  return validate_rows(offsets, neighbors, 0, offsets.size() - 1);
}

RowsCheck validate_rows(std::span<const EdgeCount> offsets, std::span<const NodeId> neighbors,
                        NodeId first_node, std::size_t all_nodes) {
  if (offsets.empty() || offsets.front() != 0 || offsets.back() != neighbors.size()) {
    throw InputError(
        fmt::format("offsets must run from 0 to the number of neighbors, {}", neighbors.size()));
  }
  const std::size_t nodes = offsets.size() - 1;
  if (nodes > kMaxNodes) throw InputError(fmt::format("more than {} nodes", kMaxNodes));
  const auto scope = ThreadScope::for_job(nodes + neighbors.size());
  const auto falls = [&](std::size_t v) { return offsets[v] > offsets[v + 1] ? 1U : 0U; };
  if (parallel_sum(nodes, 16 * kNodesPerPiece, falls) != 0) {
    throw InputError(
        fmt::format("offsets fall at position {}",
                    std::ranges::is_sorted_until(offsets) - offsets.begin() + first_node));
  }
  std::vector<PieceCheck> pieces(ceil_div(nodes, kNodesPerPiece));
  for_each_piece(nodes, kNodesPerPiece, [&](std::size_t first, std::size_t last) {
    pieces[first / kNodesPerPiece] =
        check_piece(offsets.data(), neighbors.data(), first, last, first_node);
  });
  RowsCheck check{true, 0, 0};
  for (const PieceCheck& piece : pieces) {
    require_node("neighbor", piece.highest, static_cast<NodeId>(all_nodes));
    check = {check.is_simple && piece.faults == 0, check.upward + piece.upward,
             check.downward + piece.downward};
  }
  return check;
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
