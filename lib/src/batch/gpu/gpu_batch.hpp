#pragma once

#include <memory>

#include "batch/batch_engine.hpp"
#include "gpu/device_csr.hpp"

namespace bfs::cuda {

/// None of it changes a result; tests vary it to reach every path with small graphs.
struct BatchTuning {
  unsigned piece_arcs = 64;  // a shared pass cuts longer rows into pieces
  unsigned narrow_share =
      16;                   // it tries only neighbors of changed nodes below 1 / this of the arcs
  unsigned block_size = 0;  // side by side; 0: by the size of a level
  bool may_use_shared_memory = true;
  std::size_t list_entries = 1 << 22;  // of the neighborhoods or paths that are downloaded at once
};

std::unique_ptr<BatchEngine> make_batch_engine(const DeviceCsr& graph,
                                               const BatchTuning& tuning = {});

}  // namespace bfs::cuda
