#pragma once

#include <memory>

#include "gpu/device_csr.hpp"
#include "search/gpu/tuning.hpp"
#include "search/search_engine.hpp"

namespace bfs::cuda {

/// Starts CUDA, uploads the graph and prepares it.
std::unique_ptr<SearchEngine> make_engine(const Graph& graph, const SearchTuning& tuning,
                                          const GpuOptions& options = {});

std::unique_ptr<SearchEngine> make_engine(const DeviceCsr& graph);

}  // namespace bfs::cuda
