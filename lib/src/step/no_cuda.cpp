#include "gpu/no_cuda.hpp"

#include "bfs/gpu.hpp"
#include "step/gpu_step.hpp"
#include "step/launch_shape.hpp"

// NOLINTBEGIN(readability-named-parameter, readability-convert-member-functions-to-static)
namespace bfs::cuda {

std::unique_ptr<StepEngine> make_step_engine(const Context&, const Circuit&, const StepOptions&,
                                             Levels, const StepTuning&) {
  unavailable();
}
unsigned global_queue_occupancy(const Context&, LaunchShape) { unavailable(); }
unsigned block_queue_occupancy(const Context&, LaunchShape) { unavailable(); }

}  // namespace bfs::cuda

namespace bfs::gpu {

struct Stepper::State {};

Stepper::Stepper(Rows, Span<const Node>, Stream, const GpuOptions&) { cuda::unavailable(); }
Stepper::Stepper(Stepper&&) noexcept = default;
Stepper& Stepper::operator=(Stepper&&) noexcept = default;
Stepper::~Stepper() = default;
void Stepper::step(Span<const NodeId>, Span<NodeId>, Span<NodeId>, Stream) { cuda::unavailable(); }
void Stepper::outputs(Span<std::int8_t>, Stream) { cuda::unavailable(); }
void Stepper::reset(Stream) { cuda::unavailable(); }

}  // namespace bfs::gpu
// NOLINTEND(readability-named-parameter, readability-convert-member-functions-to-static)
