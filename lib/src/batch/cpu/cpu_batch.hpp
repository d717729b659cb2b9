#pragma once

#include <memory>

#include "batch/batch_engine.hpp"
#include "batch/cpu/pull.hpp"

namespace bfs::cpu {

std::unique_ptr<BatchEngine> make_batch_engine(const Graph& graph,
                                               VectorWidth vectors = widest_vectors());

std::unique_ptr<Scorer> make_scorer(const Graph& graph, const BetweennessOptions& options);

}  // namespace bfs::cpu
