#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "bfs/circuit.hpp"
#include "bfs/gpu_options.hpp"
#include "bfs/types.hpp"

namespace bfs {

enum class Strategy : std::uint8_t {
  fastest,       ///< work split by edge on the GPU, or the plain loop on the CPU
  sequential,    ///< the plain loop; never starts CUDA
  global_queue,  ///< GPU: a thread per frontier node, one queue
  block_queue,   ///< GPU: a thread per frontier node, a shared-memory queue per block
  scan,          ///< GPU: scan and compaction; keeps the sequential order
};

/// In options, 0 means "choose for the card". In results, it means "does not apply".
struct LaunchShape {
  unsigned blocks = 0;
  unsigned block_size = 0;
  unsigned queue_capacity = 0;
};

struct StepOptions {
  Strategy strategy = Strategy::fastest;
  Device device = Device::automatic;  ///< for Strategy::fastest
  LaunchShape shape{};                ///< for Strategy::global_queue and Strategy::block_queue
  GpuOptions gpu{};
};

struct StepResult {
  std::vector<std::int8_t> outputs;  ///< every node's output after the step
  std::vector<NodeId> next_level;    ///< the nodes that the step visited
  Device device = Device::cpu;
  LaunchShape shape{};
  double upload_ms = 0;  ///< for Strategy::fastest, with the making of its table of gates
  double step_ms = 0;    ///< of the one launch; the first in a process is slower
  double download_ms = 0;
  std::string fallback_reason{};  ///< why Device::automatic passed over a full or unusable GPU
  std::string gpu_name{};
};

/// Visits the frontier's unvisited neighbors. Of several parents, the earliest in the frontier
/// drives the gate, so every strategy gives the same outputs and the same set of nodes.
/// Throws InputError for an invalid circuit or shape, and GpuError.
StepResult step(const Circuit& circuit, const StepOptions& options = {});

class StepEngine;

/// Keeps a circuit on its device, and takes it through one level after another.
class Stepper {
 public:
  /// Throws InputError and GpuError.
  explicit Stepper(const Circuit& circuit, Device device = Device::automatic,
                   const GpuOptions& gpu = {});
  Stepper(Stepper&& other) noexcept;
  Stepper& operator=(Stepper&& other) noexcept;
  ~Stepper();

  /// Steps from the circuit's frontier, and after that from the last level. Returns the new level
  /// in ascending order, valid until the next step; it is empty when the search is over.
  std::span<const NodeId> step();

  /// Every node's output so far.
  std::vector<std::int8_t> outputs();

 private:
  std::unique_ptr<StepEngine> engine_;
  std::vector<NodeId> level_;
};

}  // namespace bfs
