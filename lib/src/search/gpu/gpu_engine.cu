// A DeviceSearch for callers on the host: it waits for each search, and downloads on request.

#include "base/buffer.hpp"
#include "base/stopwatch.hpp"
#include "graph/graph_facts.hpp"
#include "search/gpu/device_search.cuh"
#include "search/gpu/gpu_engine.hpp"

namespace bfs::cuda {
namespace {

class GpuEngine final : public SearchEngine {
 public:
  explicit GpuEngine(DeviceSearch search)
      : SearchEngine(search.node_count()), search_(std::move(search)) {}

  [[nodiscard]] std::unique_ptr<SearchEngine> fork() const override {
    auto engine = with_gpu(context(), [&] { return std::make_unique<GpuEngine>(search_.fork()); });
    engine->info = info;
    return engine;
  }

  std::span<const Visit> visits() override {
    if (searched_ && host_visits_.empty()) {
      host_visits_.resize(node_count());
      with_gpu(context(), [&] { download(context(), search_.visits(), std::span(host_visits_)); });
    }
    return host_visits_;
  }

  std::span<const std::int8_t> outputs() override {
    if (is_circuit_ && host_outputs_.empty()) {
      host_outputs_ =
          with_gpu(context(), [&] { return download(context(), outputs_.raw(), node_count()); });
    }
    return host_outputs_;
  }

  std::vector<SearchPhase> phases() override {
    if (!searched_) return {};
    return with_gpu(context(), [&] { return search_.phases(last_ms_); });
  }

 private:
  [[nodiscard]] const Context& context() const { return search_.context(); }

  double run(const Query& query) override {
    return with_gpu(context(), [&] {
      host_visits_.clear();
      host_outputs_.clear();
      searched_ = is_circuit_ = false;
      if (outputs_.size() < query.gates.size()) outputs_ = {context(), node_count()};
      search_.send(query, context().stream());
      last_ms_ = time_on_gpu(context(),
                             [&] { search_.launch(query, outputs_.raw(), context().stream()); });
      searched_ = true;
      is_circuit_ = !query.gates.empty();
      return last_ms_;
    });
  }

  DeviceSearch search_;
  DeviceVector<std::int8_t> outputs_;
  Buffer<Visit> host_visits_;
  std::vector<std::int8_t> host_outputs_;
  bool searched_ = false;
  bool is_circuit_ = false;
  double last_ms_ = 0;
};

}  // namespace

std::unique_ptr<SearchEngine> make_engine(const Graph& graph, const SearchTuning& tuning,
                                          const GpuOptions& options) {
  Stopwatch watch;
  const Context context(options);
  SearcherInfo info = info_after_start(context, watch.lap_ms());
  return with_gpu(context, [&] {
    const DeviceCsr csr = upload_for_search(context, graph);
    note_upload(info, csr, watch.lap_ms());
    auto engine = std::make_unique<GpuEngine>(
        DeviceSearch(context, std::make_shared<HeadIndex>(context, csr), tuning));
    note_preparation(info, context, watch.lap_ms());
    engine->info = info;
    return engine;
  });
}

std::unique_ptr<SearchEngine> make_engine(const DeviceCsr& graph) {
  const Context& context = graph.context;
  return with_gpu(context, [&] {
    return std::make_unique<GpuEngine>(
        DeviceSearch(context, std::make_shared<HeadIndex>(context, graph), {}));
  });
}

}  // namespace bfs::cuda
