#pragma once

#include "search/gpu/search_view.cuh"

namespace bfs::cuda {

void load_gate_kernels();

/// Before a circuit's search: the bitmap of its visited nodes that are not sources, and every
/// node's response. A source's is constant.
void send_gates(const Query& query, unsigned* blocked, unsigned* responses, cudaStream_t stream);

/// After it: turns the blocked nodes' keys into "not reached", and writes every node's output
/// unless `outputs` is null.
void drive_gates(const SearchView& search, const unsigned* responses, std::int8_t* outputs,
                 cudaStream_t stream);

}  // namespace bfs::cuda
