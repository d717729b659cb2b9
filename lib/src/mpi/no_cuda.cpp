#include "gpu/no_cuda.hpp"

#include "mpi/part_engine.hpp"

// NOLINTBEGIN(readability-named-parameter)
namespace bfs::mpi {

std::unique_ptr<PartEngine> make_gpu_part(const GraphPart&, const GpuOptions&) {
  cuda::unavailable();
}
void take_card_in_turn(unsigned) {}

}  // namespace bfs::mpi
// NOLINTEND(readability-named-parameter)
