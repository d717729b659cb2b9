// Chooses where a search runs.

#include "bfs/search.hpp"

#include <utility>

#include "gpu/device_choice.hpp"
#include "search/cpu/cpu_engine.hpp"
#include "search/gpu/gpu_engine.hpp"

namespace bfs {

std::unique_ptr<SearchEngine> SearchEngine::create(const Graph& graph,
                                                   const SearcherOptions& options) {
  const cuda::SearchTuning tuning = cuda::SearchTuning::for_direction(options.direction);
  return on_device(
      options.device, graph.arc_count() >= kLargeGraphArcs,
      [&] { return cuda::make_engine(graph, tuning, options.gpu); },
      [&](const std::string& why) {
        std::unique_ptr<SearchEngine> engine = cpu::make_engine(graph, options);
        engine->info.fallback_reason = why;
        return engine;
      });
}

Searcher::Searcher(const Graph& graph, const SearcherOptions& options)
    : engine_(SearchEngine::create(graph, options)) {}
Searcher::Searcher(std::shared_ptr<SearchEngine> engine) : engine_(std::move(engine)) {}
Searcher::Searcher(Searcher&& other) noexcept = default;
Searcher& Searcher::operator=(Searcher&& other) noexcept = default;
Searcher::~Searcher() = default;

Searcher Searcher::fork() const { return Searcher(engine_->fork()); }
double Searcher::search(const Query& query) { return engine_->search(query); }
std::span<const Visit> Searcher::visits() { return engine_->visits(); }
std::span<const std::int8_t> Searcher::outputs() { return engine_->outputs(); }
std::vector<NodeId> Searcher::level_sizes() { return engine_->level_sizes(); }
const SearcherInfo& Searcher::info() const { return engine_->info; }

}  // namespace bfs
