#include "gpu/no_cuda.hpp"

#include "bfs/gpu.hpp"
#include "search/gpu/gpu_engine.hpp"

// NOLINTBEGIN(readability-named-parameter, readability-convert-member-functions-to-static)
namespace bfs::cuda {

std::unique_ptr<SearchEngine> make_engine(const Graph&, const SearchTuning&, const GpuOptions&) {
  unavailable();
}

}  // namespace bfs::cuda

namespace bfs::gpu {

struct Searcher::State {};

Searcher::Searcher(const DeviceGraph&, Stream) { cuda::unavailable(); }
Searcher::Searcher(Searcher&&) noexcept = default;
Searcher& Searcher::operator=(Searcher&&) noexcept = default;
Searcher::~Searcher() = default;
Searcher Searcher::fork() const { cuda::unavailable(); }
void Searcher::search(const Query&, Span<Visit>, Stream) { cuda::unavailable(); }
void Searcher::search(const Query&, Span<Visit>, Span<std::int8_t>, Stream) { cuda::unavailable(); }

}  // namespace bfs::gpu
// NOLINTEND(readability-named-parameter, readability-convert-member-functions-to-static)
