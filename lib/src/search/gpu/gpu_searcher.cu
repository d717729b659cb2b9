// gpu::Searcher: a DeviceSearch on the caller's arrays and streams.

#include <utility>

#include "graph/validate.hpp"
#include "search/gpu/device_search.cuh"

namespace bfs::gpu {

struct Searcher::State {
  explicit State(cuda::DeviceSearch own) : search(std::move(own)) {}

  void queue(const Query& unchecked, Span<Visit> visits, std::int8_t* outputs, Stream stream) {
    require_room(visits.size(), search.node_count(), "visits");
    const Query query = checked_query(unchecked, search.node_count());
    cuda::with_gpu(search.context(), [&] {
      search.send(query, stream);
      search.launch(query, outputs, stream);
      cuda::copy_on_stream(visits.data(), search.visits(), search.node_count(), stream);
    });
  }

  cuda::DeviceSearch search;
};

Searcher::Searcher(const DeviceGraph& graph, Stream stream) {
  const DeviceCsr& csr = DeviceCsr::of(graph);
  const cuda::Context context = csr.context.on(stream);
  state_ = cuda::with_gpu(context, [&] {
    return std::make_unique<State>(
        cuda::DeviceSearch(context, std::make_shared<cuda::HeadIndex>(context, csr), {}));
  });
}

Searcher::Searcher(std::unique_ptr<State> state) : state_(std::move(state)) {}
Searcher::Searcher(Searcher&& other) noexcept = default;
Searcher& Searcher::operator=(Searcher&& other) noexcept = default;
Searcher::~Searcher() = default;

Searcher Searcher::fork() const {
  const cuda::DeviceSearch& search = state_->search;
  return Searcher(
      cuda::with_gpu(search.context(), [&] { return std::make_unique<State>(search.fork()); }));
}

void Searcher::search(const Query& query, Span<Visit> visits, Stream stream) {
  state_->queue(query, visits, nullptr, stream);
}

void Searcher::search(const Query& query, Span<Visit> visits, Span<std::int8_t> outputs,
                      Stream stream) {
  require_room(outputs.size(), query.gates.size(), "outputs");
  state_->queue(query, visits, outputs.data(), stream);
}

}  // namespace bfs::gpu
