#pragma once

#include "bfs/types.hpp"

namespace bfs::cuda {

/// A number of rows, and of the edges in them.
struct ListSize {
  unsigned rows;
  EdgeCount edges;
};

}  // namespace bfs::cuda
