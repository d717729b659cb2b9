#pragma once

#include <memory>

#include "search/gpu/slices.cuh"

namespace bfs::cuda {

/// One search's own memory for searching a graph's slices.
class SlicedSearch {
 public:
  SlicedSearch(const Context& context, std::shared_ptr<const Slices> slices);

  /// Another on the same slices, or null if the card is short of room.
  [[nodiscard]] std::unique_ptr<SlicedSearch> fork(const Context& context) const;

  /// For a search in which no node is blocked.
  void launch(const SearchView& search, cudaStream_t stream) const;

 private:
  std::shared_ptr<const Slices> slices_;
  DeviceVector<unsigned> board_;
};

}  // namespace bfs::cuda
