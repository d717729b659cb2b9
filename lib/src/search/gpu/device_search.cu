#include <algorithm>
#include <array>
#include <utility>

#include "gpu/send.cuh"
#include "search/gpu/device_search.cuh"
#include "search/gpu/gates.cuh"

namespace bfs::cuda {
namespace {

constexpr std::array kMoveNames{"seed",    "clear",  "reset", "push",      "sprint", "spread",
                                "scatter", "gather", "pull",  "pull long", "list",   "rewind"};

SearchTuning fit_to_card(const Card& card, SearchTuning tuning, NodeId nodes) {
  const unsigned most_blocks = search_blocks(card);
  tuning.blocks = tuning.blocks == 0 ? most_blocks : std::min(tuning.blocks, most_blocks);
  const NodeId padded = padded_nodes(nodes);
  if (tuning.window_nodes == 0) {
    // The rest of the cache serves the edges that stream through.
    const auto cached = static_cast<NodeId>(card.l2_bytes * 4 / 9 / sizeof(NodeId));
    tuning.window_nodes = ceil_div(padded, ceil_div(padded, cached));
  }
  tuning.window_nodes = padded_nodes(std::min(tuning.window_nodes, padded));
  return tuning;
}

}  // namespace

SearcherInfo info_after_start(const Context& context, double ms) {
  SearcherInfo info;
  info.device = Device::gpu;
  info.start_ms = ms;
  info.gpu_name = context.card().name;
  return info;
}

void note_upload(SearcherInfo& info, const DeviceCsr& csr, double ms) {
  info.upload_ms = ms;
  info.device_graph_bytes = csr.context.used_bytes();
  info.host_row_bytes = csr.host_row_bytes;
}

void note_preparation(SearcherInfo& info, const Context& context, double ms) {
  info.prepare_ms = ms;
  info.device_bytes = context.used_bytes();
  info.peak_device_bytes = context.peak_bytes();
}

DeviceSearch::DeviceSearch(const Context& context, std::shared_ptr<const HeadIndex> index,
                           const SearchTuning& tuning)
    : index_(std::move(index)),
      limits_(PlanLimits::of(fit_to_card(context.card(), tuning, index_->csr().node_count()),
                             index_->csr().node_count(), index_->degrees())),
      row_bits_(RowList::row_bits_for(node_count(), index_->csr().arc_count())),
      arrays_(context, node_count(), limits_.tuning.window_nodes) {
  limits_.add_host_rows(index_->csr().host_share(), index_->has_second_heads());
  limits_.sprints_by_heads &= !index_->csr().directed();
  load_send_kernels();
  load_gate_kernels();
  fill(arrays_.claims, kNoNode, context.stream());
  fill(arrays_.tallies, LevelTally{}, context.stream());
  fill(arrays_.next_turn, 0, context.stream());
  if (tuning.may_slice) {
    if (auto slices = Slices::cut(context, index_->csr(), limits_.tuning.blocks))
      sliced_ = std::make_unique<SlicedSearch>(context, std::move(slices));
    if (sliced_ && !tuning.prefers_slices) race_kernels(context);
  }
  context.wait();
}

void DeviceSearch::race_kernels(const Context& context) {
  constexpr Depth kMostLevels = 96;
  constexpr std::size_t kSources = 4;
  // Of the starts of a few arcs, some are likely to reach much of the graph.
  const auto& neighbors = index_->csr().in.neighbors;
  Query query{{}, kMostLevels};
  for (std::size_t i = 1; i <= kSources; ++i) {
    const std::size_t arc = neighbors.size() * i / (kSources + 1);
    query.sources.push_back(download_one(context, neighbors.data() + arc));
  }
  query = checked_query(query, node_count());
  const auto warm_ms = [&](const auto& launch) {
    double ms = 0;
    for (int run = 0; run < 2; ++run) {
      send(query, context.stream());
      ms = time_on_gpu(context, launch);
    }
    return ms;
  };
  const SearchView search = view(query);
  if (warm_ms([&] { launch_search(search, context.stream()); }) <
      warm_ms([&] { sliced_->launch(search, context.stream()); }))
    sliced_.reset();
}

DeviceSearch DeviceSearch::fork() const {
  SearchTuning tuning = limits_.tuning;
  tuning.may_slice = false;
  DeviceSearch other(context(), index_, tuning);
  other.limits_ = limits_;
  if (sliced_) other.sliced_ = sliced_->fork(context());
  context().wait();
  return other;
}

void DeviceSearch::send(const Query& query, cudaStream_t stream) const {
  if (query.sources.size() > 1) {
    fill(arrays_.bitmaps, 0, stream);
    send_bits(query.sources, arrays_.bitmaps.raw() + bitmap_words(node_count()), stream);
  }
  if (!query.gates.empty()) {
    send_gates(query, arrays_.blocked.raw(), arrays_.responses.raw(), stream);
  }
}

void DeviceSearch::launch(const Query& query, std::int8_t* outputs, cudaStream_t stream) {
  const SearchView search = view(query);
  was_sliced_ = sliced_ && query.gates.empty();
  was_sliced_ ? sliced_->launch(search, stream) : launch_search(search, stream);
  if (!query.gates.empty()) drive_gates(search, arrays_.responses.raw(), outputs, stream);
}

std::vector<SearchPhase> DeviceSearch::phases(double ms) const {
  const auto records = download(context(), arrays_.records.raw(), kPhaseRecords);
  const auto end = std::ranges::find(records, Move::done, &PhaseRecord::move);
  const double ms_per_clock = ms / static_cast<double>(end->start_clock - records[0].start_clock);
  std::vector<SearchPhase> phases;
  for (auto record = records.begin(); record != end; ++record) {
    const auto clocks = static_cast<double>((record + 1)->start_clock - record->start_clock);
    const auto move = static_cast<std::size_t>(record->move);
    phases.push_back(
        {was_sliced_ ? "slices" : kMoveNames.at(move), record->depth, clocks * ms_per_clock});
  }
  return phases;
}

SearchView DeviceSearch::view(const Query& query) const {
  PlanLimits limits = limits_;
  limits.max_depth = query.max_depth;
  limits.resets_late &= query.sources.size() == 1 && query.gates.empty();
  SearchView search{};
  search.graph = index_->view();
  search.limits = limits;
  search.keys = arrays_.keys.raw();
  search.lists = {arrays_.listed_nodes.raw(), arrays_.listed_edges.raw(), row_bits_};
  search.bitmaps = arrays_.bitmaps.raw();
  search.claims = arrays_.claims.raw();
  search.blocked = query.gates.empty() ? nullptr : arrays_.blocked.raw();
  search.tallies = arrays_.tallies.raw();
  search.next_turn = arrays_.next_turn.raw();
  search.records = arrays_.records.raw();
  search.first_source = query.sources.empty() ? kNoNode : query.sources.front();
  search.has_more_sources = query.sources.size() > 1;
  search.target = query.target;
  return search;
}

}  // namespace bfs::cuda
