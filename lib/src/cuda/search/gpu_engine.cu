// Owns a search's state on the GPU, launches the kernel and brings results back on request.

#include <algorithm>
#include <array>

#include "bfs/tools/graph_facts.hpp"
#include "bfs/tools/stopwatch.hpp"
#include "core/buffer.hpp"
#include "cuda/backend.hpp"
#include "cuda/search/device_graph.cuh"
#include "cuda/search/gates.cuh"

namespace bfs::cuda {
namespace {

constexpr std::array kMoveNames{"reset",  "seed", "push",      "sprint", "scatter",
                                "gather", "pull", "pull long", "list",   "rewind"};

SearchTuning fit_to_card(SearchTuning tuning, NodeId padded_nodes) {
  const unsigned most_blocks = search_blocks();
  tuning.blocks = tuning.blocks == 0 ? most_blocks : std::min(tuning.blocks, most_blocks);
  if (tuning.window_nodes == 0) {
    // The rest of the cache serves the edges that stream through.
    const auto cached = static_cast<NodeId>(tools::gpu_info().l2_bytes / 3 / sizeof(NodeId));
    tuning.window_nodes = ceil_div(padded_nodes, ceil_div(padded_nodes, cached));
  }
  tuning.window_nodes =
      ceil_div(std::min(tuning.window_nodes, padded_nodes), kSweepNodes) * kSweepNodes;
  return tuning;
}

class GpuEngine final : public SearchEngine {
 public:
  GpuEngine(std::shared_ptr<const DeviceGraph> graph, const SearchTuning& tuning)
      : SearchEngine(graph->node_count()),
        graph_(std::move(graph)),
        keys_(std::size_t{graph_->view().words} * kWarpSize),
        limits_{.tuning = fit_to_card(tuning, static_cast<NodeId>(keys_.size())),
                .nodes = node_count(),
                .degrees = graph_->degrees(),
                .max_depth = kUnreached},
        row_bits_(RowList::row_bits_for(node_count(), graph_->arc_count())),
        // No node is listed twice in a search.
        listed_nodes_(node_count()),
        listed_edges_(node_count()),
        bitmaps_(std::size_t{2} * graph_->view().words),
        claims_(limits_.tuning.window_nodes),
        tallies_(3),
        records_(kPhaseRecords) {
    fill_bytes(claims_, 0xFF);
    fill_bytes(tallies_, 0);
    check(cudaStreamSynchronize(nullptr), "preparing the graph");
  }

  [[nodiscard]] std::unique_ptr<SearchEngine> fork() const override {
    auto engine = with_gpu([&] { return std::make_unique<GpuEngine>(graph_, limits_.tuning); });
    engine->info = info;
    return engine;
  }

  std::span<const Visit> visits() override {
    if (searched_ && host_visits_.empty()) {
      host_visits_.resize(limits_.nodes);
      download(reinterpret_cast<const Visit*>(raw(keys_)), std::span(host_visits_));
    }
    return host_visits_;
  }

  std::span<const std::int8_t> outputs() override {
    if (is_circuit_ && host_outputs_.empty())
      host_outputs_ = download(raw(outputs_), limits_.nodes);
    return host_outputs_;
  }

  std::vector<SearchPhase> phases() override {
    std::vector<SearchPhase> phases;
    if (!searched_) return phases;
    const std::vector<PhaseRecord> records = download(raw(records_), records_.size());
    const auto end = std::ranges::find(records, Move::done, &PhaseRecord::move);
    const double ms_per_clock =
        last_ms_ / static_cast<double>(end->end_clock - records[0].end_clock);
    for (auto record = records.begin() + 1; record != end; ++record) {
      const auto clocks = static_cast<double>(record->end_clock - (record - 1)->end_clock);
      phases.push_back({kMoveNames.at(static_cast<std::size_t>(record->move)), record->depth,
                        clocks * ms_per_clock});
    }
    return phases;
  }

  void queue(const Query& query, Visit* visits, std::int8_t* outputs, cudaStream_t stream) {
    upload_query(query, stream);
    launch(query, stream);
    copy_on_stream(visits, reinterpret_cast<const Visit*>(raw(keys_)), node_count(), stream);
    if (outputs != nullptr) copy_on_stream(outputs, raw(outputs_), query.gates.size(), stream);
  }

 private:
  double run(const Query& query) override {
    return with_gpu([&] {
      host_visits_.clear();
      host_outputs_.clear();
      searched_ = is_circuit_ = false;
      upload_query(query, nullptr);
      last_ms_ = time_on_gpu([&] { launch(query, nullptr); });
      searched_ = true;
      is_circuit_ = !query.gates.empty();
      return last_ms_;
    });
  }

  void upload_query(const Query& query, cudaStream_t stream) {
    if (query.sources.size() > 1) {
      if (sources_.size() < query.sources.size())
        sources_ = DeviceVector<NodeId>(query.sources.size());
      copy_on_stream(raw(sources_), query.sources.data(), query.sources.size(), stream);
    }
    if (outputs_.size() < query.gates.size()) {
      gates_ = DeviceVector<Node>(node_count());
      blocked_ = DeviceVector<unsigned>(graph_->view().words);
      outputs_ = DeviceVector<std::int8_t>(node_count());
    }
    copy_on_stream(raw(gates_), query.gates.data(), query.gates.size(), stream);
  }

  void launch(const Query& query, cudaStream_t stream) {
    const SearchView search = view(query);
    if (!query.gates.empty()) mark_blocked(search, raw(gates_), raw(blocked_), stream);
    launch_search(search, stream);
    if (!query.gates.empty()) drive_gates(search, raw(gates_), raw(outputs_), stream);
    check_launch();
  }

  SearchView view(const Query& query) {
    PlanLimits limits = limits_;
    limits.max_depth = query.max_depth;
    return {.graph = graph_->view(),
            .limits = limits,
            .keys = raw(keys_),
            .lists = {raw(listed_nodes_), raw(listed_edges_), row_bits_},
            .bitmaps = raw(bitmaps_),
            .claims = raw(claims_),
            .blocked = query.gates.empty() ? nullptr : raw(blocked_),
            .tallies = raw(tallies_),
            .records = raw(records_),
            .sources = raw(sources_),
            .only_source = query.sources.empty() ? kNoNode : query.sources.front(),
            .source_count = static_cast<unsigned>(query.sources.size()),
            .target = query.target};
  }

  std::shared_ptr<const DeviceGraph> graph_;
  DeviceVector<Key> keys_;
  PlanLimits limits_;
  unsigned row_bits_;
  DeviceVector<NodeId> listed_nodes_;
  DeviceVector<EdgeCount> listed_edges_;
  DeviceVector<unsigned> bitmaps_;
  DeviceVector<NodeId> claims_;
  DeviceVector<Tally> tallies_;
  DeviceVector<PhaseRecord> records_;
  DeviceVector<NodeId> sources_;
  DeviceVector<Node> gates_;
  DeviceVector<unsigned> blocked_;
  DeviceVector<std::int8_t> outputs_;

  Buffer<Visit> host_visits_;
  std::vector<std::int8_t> host_outputs_;
  bool searched_ = false;
  bool is_circuit_ = false;
  double last_ms_ = 0;
};

}  // namespace

std::unique_ptr<SearchEngine> make_engine(const Graph& graph, const SearchTuning& tuning) {
  tools::Stopwatch watch;
  return with_gpu([&]() -> std::unique_ptr<SearchEngine> {
    SearcherInfo info{.device = Device::gpu, .start_ms = watch.lap_ms()};
    require_free_bytes(tools::gpu_search_bytes(graph));
    MemoryUse& use = thread_memory_use();
    const std::ptrdiff_t bytes_before = use.peak_bytes = use.bytes;

    const auto device_graph = std::make_shared<DeviceGraph>(graph);
    info.upload_ms = watch.lap_ms();
    info.device_graph_bytes = static_cast<std::size_t>(use.bytes - bytes_before);
    device_graph->prepare();
    auto engine = std::make_unique<GpuEngine>(device_graph, tuning);
    info.prepare_ms = watch.lap_ms();
    info.device_bytes = static_cast<std::size_t>(use.bytes - bytes_before);
    info.peak_device_bytes = static_cast<std::size_t>(use.peak_bytes - bytes_before);
    engine->info = info;
    return engine;
  });
}

std::unique_ptr<SearchEngine> make_engine(gpu::Rows out, gpu::Rows in, gpu::Stream stream) {
  return with_gpu([&] {
    const auto graph = std::make_shared<DeviceGraph>(out, in, stream);
    graph->prepare();
    return std::make_unique<GpuEngine>(graph, SearchTuning{});
  });
}

void queue_search(SearchEngine& engine, const Query& query, Visit* visits, std::int8_t* outputs,
                  gpu::Stream stream) {
  with_gpu([&] { dynamic_cast<GpuEngine&>(engine).queue(query, visits, outputs, stream); });
}

}  // namespace bfs::cuda
