// Chooses where a search runs.

#include "bfs/search.hpp"

#include <utility>

#include "bfs/tools/search_engine.hpp"
#include "bfs/tools/stopwatch.hpp"
#include "cpu/cpu_engine.hpp"
#include "cuda/backend.hpp"
#include "device_choice.hpp"

namespace bfs {

std::unique_ptr<SearchEngine> SearchEngine::create(const Graph& graph,
                                                   const SearcherOptions& options) {
  // Below this a CPU search takes milliseconds, and starting CUDA a third of a second.
  constexpr EdgeCount kLargeGraphArcs = 1 << 22;
  const cuda::SearchTuning tuning = cuda::SearchTuning::for_direction(options.direction);
  tools::Stopwatch watch;
  return on_device(
      options.device, graph.arc_count() >= kLargeGraphArcs,
      [&] {
        const double choosing_ms = watch.lap_ms();  // asking whether there is a GPU starts it
        std::unique_ptr<SearchEngine> engine = cuda::make_engine(graph, tuning);
        engine->info.start_ms += choosing_ms;
        return engine;
      },
      [&](const std::string& why) {
        std::unique_ptr<SearchEngine> engine = cpu::make_engine(graph, options);
        engine->info.fallback_reason = why;
        return engine;
      });
}

Searcher::Searcher(const Graph& graph, const SearcherOptions& options)
    : engine_(SearchEngine::create(graph, options)) {}
Searcher::Searcher(std::unique_ptr<SearchEngine> engine) : engine_(std::move(engine)) {}
Searcher::Searcher(Searcher&& other) noexcept = default;
Searcher& Searcher::operator=(Searcher&& other) noexcept = default;
Searcher::~Searcher() = default;

Searcher Searcher::fork() const { return Searcher(engine_->fork()); }
double Searcher::search(const Query& query) { return engine_->search(query); }
std::span<const Visit> Searcher::visits() { return engine_->visits(); }
std::span<const std::int8_t> Searcher::outputs() { return engine_->outputs(); }
const SearcherInfo& Searcher::info() const { return engine_->info; }

}  // namespace bfs
