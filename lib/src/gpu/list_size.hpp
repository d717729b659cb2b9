#pragma once

#include "bfs/types.hpp"

namespace bfs::cuda {

/// A number of rows, and of the edges in them.
struct ListSize {
  unsigned rows;
  EdgeCount edges;
};

/// A count of rows in the low bits and of their edges in the high bits.
using PackedSize = unsigned long long;

}  // namespace bfs::cuda
