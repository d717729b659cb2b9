#pragma once

#include "cuda/search/search_view.cuh"

namespace bfs::cuda {

/// Before a circuit's search: the bitmap of its visited nodes that are not sources.
void mark_blocked(const SearchView& search, const Node* gates, unsigned* blocked,
                  cudaStream_t stream);

/// After it: writes every node's output, and turns the blocked nodes' keys into "not reached".
void drive_gates(const SearchView& search, const Node* gates, std::int8_t* outputs,
                 cudaStream_t stream);

}  // namespace bfs::cuda
