#pragma once

#include <span>

#include "bfs/circuit.hpp"

namespace bfs {

/// What one pass over valid rows finds.
struct RowsCheck {
  bool is_simple;  ///< every row strictly ascends and holds no loop

  // Hashes of the arcs to higher and to lower nodes, which are the same for an arc turned around.
  std::uint64_t upward;
  std::uint64_t downward;

  [[nodiscard]] bool is_transpose_of(const RowsCheck& other) const {
    return upward == other.downward && downward == other.upward;
  }
};

/// Throws InputError unless the arrays form a CSR graph.
RowsCheck validate_rows(std::span<const EdgeCount> offsets, std::span<const NodeId> neighbors);

/// The same for the rows from `first_node` on, of a graph with `all_nodes`.
RowsCheck validate_rows(std::span<const EdgeCount> offsets, std::span<const NodeId> neighbors,
                        NodeId first_node, std::size_t all_nodes);

/// Throws InputError unless both hold for a pair of borrowed rows.
void require_borrowable(bool are_simple, bool are_transposes);

/// Throws the InputError for a node that is not is_valid().
[[noreturn]] void refuse_node(std::size_t v);

/// Throws InputError, naming its role, unless `v` is a node.
void require_node(const char* role, NodeId v, NodeId nodes);

/// Throws InputError if a caller's array is too short.
void require_room(std::size_t size, std::size_t needed, const char* what);

/// Throws InputError unless the gates are known and the frontier's nodes have outputs.
void validate_nodes(std::span<const Node> nodes, std::span<const NodeId> frontier);

/// Throws InputError unless every index and value that a search relies on is in range.
void validate(const Circuit& circuit);

}  // namespace bfs
