#include "bfs/step.hpp"

#include "bfs/error.hpp"
#include "gpu/context.hpp"
#include "lab/compare.hpp"
#include "lab/generate_circuit.hpp"
#include "lab/lab_files.hpp"
#include "step/gpu_step.hpp"
#include "support/circuits.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

void check_against_sequential(const Circuit& circuit, Strategy strategy, LaunchShape shape = {},
                              const cuda::StepTuning& tuning = {}) {
  INFO("strategy ", static_cast<int>(strategy), ", ", shape.blocks, " x ", shape.block_size,
       ", capacity ", shape.queue_capacity);
  const StepResult expected = step(circuit, {.strategy = Strategy::sequential});
  const auto engine = cuda::make_step_engine(
      cuda::Context(), circuit, {.strategy = strategy, .shape = shape}, Levels::one, tuning);
  CHECK(engine->result(engine->step()).outputs == expected.outputs);
  engine->reset();
  const StepResult result = engine->result(engine->step());
  CHECK(result.outputs == expected.outputs);
  CHECK(same_next_level(expected, result));
  if (strategy == Strategy::scan) CHECK(result.next_level == expected.next_level);
  if (shape.blocks != 0) CHECK(result.shape.blocks == shape.blocks);
  if (shape.queue_capacity != 0) CHECK(result.shape.queue_capacity == shape.queue_capacity);
}

void check_every_strategy(const Circuit& circuit) {
  for (const Strategy strategy :
       {Strategy::global_queue, Strategy::block_queue, Strategy::scan, Strategy::fastest}) {
    check_against_sequential(circuit, strategy);
  }
}

void check_lab_shapes(const Circuit& circuit) {
  for (const unsigned blocks : {10U, 25U, 35U}) {
    for (const unsigned threads : {32U, 64U, 128U}) {
      check_against_sequential(circuit, Strategy::global_queue, {blocks, threads});
      if (blocks == 10 || threads == 128) continue;
      check_against_sequential(circuit, Strategy::block_queue, {blocks, threads, 32});
      check_against_sequential(circuit, Strategy::block_queue, {blocks, threads, 64});
    }
  }
}

TEST_SUITE_BEGIN("gpu");

TEST_CASE("every strategy gives the sequential step") {
  check_every_strategy(Circuit{});
  for (unsigned seed = 0; seed < trials(60); ++seed) {
    CAPTURE(seed);
    check_every_strategy(awkward_circuit(seed));
  }
}

TEST_CASE("any launch shape gives the sequential step") {
  for (unsigned seed = 1; seed <= trials(10); ++seed) {
    CAPTURE(seed);
    const Circuit circuit = awkward_circuit(seed);
    check_lab_shapes(circuit);
    for (const LaunchShape shape :
         {LaunchShape{1, 1, 1}, {3, 33, 1}, {2, 33, 7}, {1, 1024, 12'000}, {300, 97, 5000}}) {
      check_against_sequential(circuit, Strategy::global_queue, {shape.blocks, shape.block_size});
      check_against_sequential(circuit, Strategy::block_queue, shape);
    }
  }
}

TEST_CASE("windows, hubs and batches do not change the step") {
  for (unsigned seed = 0; seed < trials(40); ++seed) {
    CAPTURE(seed);
    const cuda::StepTuning tuning{.window_nodes = 700 + seed,
                                  .rows_per_warp = 32U >> seed % 6,
                                  .hub_degree = seed % 3 == 0 ? 2U : 4000U,
                                  .scan_batch_edges = 3001};
    check_against_sequential(awkward_circuit(seed), Strategy::fastest, {}, tuning);
    check_against_sequential(awkward_circuit(seed), Strategy::scan, {}, tuning);
  }
}

TEST_CASE("a step that fills the card is exact") {
  check_every_strategy(random_circuit({.nodes = trials(100) * 10'000,
                                       .frontier_stride = 4,
                                       .frontier_degree = 12,
                                       .other_degree = 0,
                                       .hub_stride = 40'000,
                                       .hub_degree = trials(100) * 300},
                                      1));
}

TEST_CASE("shapes are limited only by the card") {
  const Circuit circuit = awkward_circuit(0);
  const auto slots = static_cast<unsigned>(cuda::Context().card().max_shared_bytes_per_block / 4);
  check_against_sequential(circuit, Strategy::block_queue, {2, 64, slots - 4});
  CHECK_THROWS_AS(step(circuit, {.strategy = Strategy::block_queue, .shape = {1, 1, slots + 1}}),
                  InputError);
  CHECK_THROWS_AS(step(circuit, {.strategy = Strategy::global_queue, .shape = {1, 1025}}),
                  InputError);
}

TEST_CASE("the course's data is exact in the lab's 17 shapes" * needs_folder("BFS_LAB_DATA")) {
  const Circuit circuit = read_circuit(circuit_files_in(folder_from("BFS_LAB_DATA")));
  check_every_strategy(circuit);
  check_lab_shapes(circuit);
}

TEST_SUITE_END();

}  // namespace
}  // namespace bfs::test
