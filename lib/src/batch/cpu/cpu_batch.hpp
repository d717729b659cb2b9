#pragma once

#include <memory>

#include "batch/batch_engine.hpp"
#include "batch/cpu/pull.hpp"

namespace bfs::cpu {

std::unique_ptr<BatchEngine> make_batch_engine(const Graph& graph,
                                               VectorWidth vectors = widest_vectors());

}  // namespace bfs::cpu
