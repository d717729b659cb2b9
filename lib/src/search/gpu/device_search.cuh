#pragma once

#include <memory>
#include <vector>

#include "search/gpu/head_index.cuh"
#include "search/gpu/sliced_search.cuh"
#include "search/search_engine.hpp"

namespace bfs::cuda {

/// One search's state on the GPU. Once it is made, it allocates nothing and waits for nothing.
class DeviceSearch {
 public:
  /// Waits for the stream.
  DeviceSearch(const Context& context, std::shared_ptr<const HeadIndex> index,
               const SearchTuning& tuning);

  /// Another on the same index.
  [[nodiscard]] DeviceSearch fork() const;

  [[nodiscard]] const Context& context() const { return index_->csr().context; }
  [[nodiscard]] NodeId node_count() const { return limits_.nodes; }
  [[nodiscard]] const Visit* visits() const {
    return reinterpret_cast<const Visit*>(arrays_.keys.raw());
  }

  /// Queues the sources and gates of a checked query.
  void send(const Query& query, cudaStream_t stream) const;

  /// Queues its search. `outputs` may be null.
  void launch(const Query& query, std::int8_t* outputs, cudaStream_t stream);

  /// The first phases of the last search, which took `ms`.
  [[nodiscard]] std::vector<SearchPhase> phases(double ms) const;

  /// For a caller that makes the moves itself.
  [[nodiscard]] SearchView view(const Query& query) const;

 private:
  /// Gives up the slices if the general kernel is faster on this graph and this card.
  void race_kernels(const Context& context);

  std::shared_ptr<const HeadIndex> index_;
  PlanLimits limits_;
  unsigned row_bits_;
  SearchArrays<DeviceVector> arrays_;
  std::unique_ptr<SlicedSearch> sliced_;  // only for a small graph
  bool was_sliced_ = false;
};

/// Of an engine that make_engine gave for the GPU.
DeviceSearch& device_search_of(SearchEngine& engine);

// The stages of getting a search ready, with the time that each took.
SearcherInfo info_after_start(const Context& context, double ms);
void note_upload(SearcherInfo& info, const DeviceCsr& csr, double ms);
void note_preparation(SearcherInfo& info, const Context& context, double ms);

}  // namespace bfs::cuda
