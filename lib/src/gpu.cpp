// The checks of bfs/gpu.hpp that need no GPU.

#include "bfs/gpu.hpp"

#include <string>
#include <utility>

#include "bfs/error.hpp"
#include "cuda/backend.hpp"

namespace bfs::gpu {
namespace {

void require_room(std::size_t size, std::size_t needed, const std::string& what) {
  if (size >= needed) return;
  throw InputError(what + " has room for " + std::to_string(size) + ", and " +
                   std::to_string(needed) + " are needed");
}

}  // namespace

Searcher::Searcher(const Graph& graph) : engine_(cuda::make_engine(graph, {})) {}
Searcher::Searcher(Rows out, Rows in, Stream stream)
    : engine_(cuda::make_engine(out, in, stream)) {}
Searcher::Searcher(std::unique_ptr<SearchEngine> engine) : engine_(std::move(engine)) {}
Searcher::Searcher(Searcher&& other) noexcept = default;
Searcher& Searcher::operator=(Searcher&& other) noexcept = default;
Searcher::~Searcher() = default;

Searcher Searcher::fork() const { return Searcher(engine_->fork()); }

void Searcher::search(const Query& query, Span<Visit> visits, Stream stream) {
  require_room(visits.size(), engine_->node_count(), "visits");
  cuda::queue_search(*engine_, engine_->checked(query), visits.data(), nullptr, stream);
}

void Searcher::search(const Query& query, Span<Visit> visits, Span<std::int8_t> outputs,
                      Stream stream) {
  require_room(visits.size(), engine_->node_count(), "visits");
  require_room(outputs.size(), query.gates.size(), "outputs");
  cuda::queue_search(*engine_, engine_->checked(query), visits.data(), outputs.data(), stream);
}

Stepper::Stepper(Rows rows, Span<const Node> nodes, Stream stream)
    : stepper_(cuda::make_stepper(rows, nodes, stream)) {}
Stepper::Stepper(Stepper&& other) noexcept = default;
Stepper& Stepper::operator=(Stepper&& other) noexcept = default;
Stepper::~Stepper() = default;

void Stepper::step(Span<const NodeId> frontier, Span<NodeId> next_level, Span<NodeId> next_size,
                   Stream stream) {
  require_room(stepper_->node_count(), frontier.size(), "the circuit");
  require_room(next_level.size(), stepper_->node_count(), "next_level");
  require_room(next_size.size(), 1, "next_size");
  stepper_->step(frontier, next_level.data(), next_size.data(), stream);
}

void Stepper::outputs(Span<std::int8_t> outputs, Stream stream) {
  require_room(outputs.size(), stepper_->node_count(), "outputs");
  stepper_->write_outputs(outputs.data(), stream);
}

void Stepper::reset(Stream stream) { stepper_->reset(stream); }

}  // namespace bfs::gpu
