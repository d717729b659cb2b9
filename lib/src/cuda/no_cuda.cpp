// Replaces this folder in a build without CUDA.

#include "bfs/error.hpp"
#include "bfs/tools/gpu_info.hpp"
#include "cuda/backend.hpp"

namespace bfs {
namespace {

[[noreturn]] void unavailable() {
  throw GpuUnavailable("no usable GPU: this program was built without CUDA");
}

}  // namespace

const tools::GpuInfo& tools::gpu_info() { unavailable(); }

// NOLINTBEGIN(readability-named-parameter): none is used
namespace cuda {

tools::StepSamples sample_step(const Circuit&, const StepOptions&, unsigned, const StepTuning&) {
  unavailable();
}

tools::StepSamples sample_textbook_step(const Circuit&, LaunchShape, unsigned) { unavailable(); }

unsigned global_queue_occupancy(LaunchShape) { unavailable(); }
unsigned block_queue_occupancy(LaunchShape) { unavailable(); }

std::unique_ptr<SearchEngine> make_engine(const Graph&, const SearchTuning&) { unavailable(); }

std::unique_ptr<SearchEngine> make_engine(gpu::Rows, gpu::Rows, gpu::Stream) { unavailable(); }
void queue_search(SearchEngine&, const Query&, Visit*, std::int8_t*, gpu::Stream) { unavailable(); }

std::unique_ptr<StepEngine> make_step_engine(const Circuit&) { unavailable(); }
std::unique_ptr<DeviceStepper> make_stepper(gpu::Rows, gpu::Span<const Node>, gpu::Stream) {
  unavailable();
}

Graph generate_graph(const EdgeRecipe&) { unavailable(); }

}  // namespace cuda
// NOLINTEND(readability-named-parameter)
}  // namespace bfs
