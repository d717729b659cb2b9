#pragma once

#include "bfs/gpu.hpp"
#include "gpu/context.hpp"

namespace bfs::cuda {

/// What one pass over a CSR graph on the device finds.
struct RowsFacts {
  unsigned long long longest_row;
  unsigned long long fingerprint;
  unsigned long long turned_fingerprint;
  bool has_fault;
  bool has_unsorted_row;  // or a loop or repeat
};

/// Waits for the stream. Throws InputError unless the arrays form a CSR graph.
RowsFacts inspect_rows(const Context& context, gpu::Rows rows);

}  // namespace bfs::cuda
