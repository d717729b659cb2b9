// What one search of a graph will cost, before anything is prepared for it.

#pragma once

#include "graph/graph_facts.hpp"

namespace bfs {

/// The most memory that it takes on the CPU or the GPU, with the CSR.
std::size_t most_search_bytes(const Graph& graph, Device device);

/// With only one search to do, the GPU's start and the upload count in full.
bool search_repays_gpu(const GraphSize& graph, unsigned threads);

/// Device::automatic becomes the CPU unless that one search repays the GPU.
SearcherOptions for_one_search(const Graph& graph, SearcherOptions options);

}  // namespace bfs
