// What the rest of the library sees of the GPU. Plain C++: no_cuda.cpp stands in without nvcc.

#pragma once

#include <memory>

#include "bfs/step.hpp"
#include "bfs/tools/search_engine.hpp"
#include "bfs/tools/step_benchmark.hpp"
#include "core/step_engine.hpp"
#include "cuda/search/tuning.hpp"
#include "generate/edge_recipe.hpp"

namespace bfs::cuda {

/// Sizes at which the strategies change their ways. Tests shrink them to reach every path with
/// small circuits; 0 means "choose for the card".
struct StepTuning {
  NodeId window_nodes = 0;
  unsigned rows_per_warp = 0;
  unsigned hub_degree = 256;
  unsigned scan_batch_edges = 1U << 28;
};

/// The circuit must be valid, and the strategy one for the GPU.
tools::StepSamples sample_step(const Circuit& circuit, const StepOptions& options, unsigned runs,
                               const StepTuning& tuning = {});

tools::StepSamples sample_textbook_step(const Circuit& circuit, LaunchShape shape, unsigned runs);

/// Blocks that a multiprocessor holds at once.
unsigned global_queue_occupancy(LaunchShape shape);
unsigned block_queue_occupancy(LaunchShape shape);

std::unique_ptr<SearchEngine> make_engine(const Graph& graph, const SearchTuning& tuning);

std::unique_ptr<SearchEngine> make_engine(gpu::Rows out, gpu::Rows in, gpu::Stream stream);

/// Queues a checked query on one of those engines, and a copy of its result. `outputs` may be null.
void queue_search(SearchEngine& engine, const Query& query, Visit* visits, std::int8_t* outputs,
                  gpu::Stream stream);

std::unique_ptr<StepEngine> make_step_engine(const Circuit& circuit);
std::unique_ptr<DeviceStepper> make_stepper(gpu::Rows rows, gpu::Span<const Node> nodes,
                                            gpu::Stream stream);

Graph generate_graph(const EdgeRecipe& recipe);

}  // namespace bfs::cuda
