#include "gpu/no_cuda.hpp"

#include "graph/timed_build.hpp"
#include "lab/sampling.hpp"

// NOLINTBEGIN(readability-named-parameter)
namespace bfs::app {

TimedBuild time_build(const cuda::Context&, const EdgeRecipe&, unsigned) { cuda::unavailable(); }
void hold_stream(const cuda::Context&) { cuda::unavailable(); }
std::unique_ptr<StepEngine> make_textbook_engine(const cuda::Context&, const Circuit&,
                                                 LaunchShape) {
  cuda::unavailable();
}

}  // namespace bfs::app
// NOLINTEND(readability-named-parameter)
