#include "gpu/no_cuda.hpp"

#include "batch/gpu/gpu_batch.hpp"

namespace bfs::cuda {

std::unique_ptr<BatchEngine> make_batch_engine(const DeviceCsr& /*graph*/,
                                               const BatchTuning& /*tuning*/) {
  unavailable();
}

}  // namespace bfs::cuda
