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
  GpuEngine(const Graph& graph, DeviceGraph prepared, const SearchTuning& tuning)
      : SearchEngine(graph.node_count()),
        graph_(std::move(prepared)),
        keys_(std::size_t{graph_.view().words} * kWarpSize),
        limits_{.tuning = fit_to_card(tuning, static_cast<NodeId>(keys_.size())),
                .nodes = graph.node_count(),
                .degrees = DegreeProfile::of(graph.in(), graph_.enterable_nodes()),
                .max_depth = kUnreached},
        row_bits_(RowList::row_bits_for(graph.node_count(), graph.arc_count())),
        // No node is listed twice in a search.
        listed_nodes_(graph.node_count()),
        listed_edges_(graph.node_count()),
        bitmaps_(std::size_t{2} * graph_.view().words),
        claims_(limits_.tuning.window_nodes),
        tallies_(3),
        records_(kPhaseRecords) {
    fill_bytes(claims_, 0xFF);
    fill_bytes(tallies_, 0);
    check(cudaDeviceSynchronize(), "preparing the graph");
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

 private:
  double run(const Query& query) override {
    return with_gpu([&] {
      host_visits_.clear();
      host_outputs_.clear();
      searched_ = is_circuit_ = false;
      const bool has_gates = !query.gates.empty();
      if (query.sources.size() > 1) sources_ = upload(query.sources);
      if (has_gates) upload_gates(query.gates);

      const SearchView search = view(query);
      last_ms_ = time_on_gpu([&] {
        if (has_gates) mark_blocked(search, raw(gates_), raw(blocked_));
        launch_search(search);
        if (has_gates) drive_gates(search, raw(gates_), raw(outputs_));
      });
      searched_ = true;
      is_circuit_ = has_gates;
      return last_ms_;
    });
  }

  void upload_gates(std::span<const Node> gates) {
    gates_ = DeviceVector<Node>();
    gates_ = upload(gates);
    if (!outputs_.empty()) return;
    blocked_ = DeviceVector<unsigned>(graph_.view().words);
    outputs_ = DeviceVector<std::int8_t>(gates.size());
  }

  SearchView view(const Query& query) {
    PlanLimits limits = limits_;
    limits.max_depth = query.max_depth;
    return {.graph = graph_.view(),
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

  DeviceGraph graph_;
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

    DeviceGraph device_graph(graph);
    info.upload_ms = watch.lap_ms();
    info.device_graph_bytes = static_cast<std::size_t>(use.bytes - bytes_before);
    device_graph.prepare();
    auto engine = std::make_unique<GpuEngine>(graph, std::move(device_graph), tuning);
    info.prepare_ms = watch.lap_ms();
    info.device_bytes = static_cast<std::size_t>(use.bytes - bytes_before);
    info.peak_device_bytes = static_cast<std::size_t>(use.peak_bytes - bytes_before);
    engine->info = info;
    return engine;
  });
}

}  // namespace bfs::cuda
