#pragma once

#include <vector>

#include "bfs/types.hpp"

namespace bfs {

/// A graph's components, numbered from 0 by falling size, and then by their lowest node.
struct Components {
  std::vector<NodeId> of_node;
  std::vector<NodeId> sizes;

  friend bool operator==(const Components&, const Components&) = default;
};

}  // namespace bfs
