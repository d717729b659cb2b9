// What the two Steppers run on.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bfs/gpu.hpp"

namespace bfs {

/// Behind bfs::Stepper.
class StepEngine {
 public:
  StepEngine() = default;
  StepEngine(const StepEngine&) = delete;
  StepEngine& operator=(const StepEngine&) = delete;
  virtual ~StepEngine() = default;

  /// The frontier is valid and has no repeats. The next level comes in any order.
  virtual std::vector<NodeId> step(std::span<const NodeId> frontier) = 0;
  virtual std::vector<std::int8_t> outputs() = 0;
};

/// Behind bfs::gpu::Stepper. All pointers are to the device.
class DeviceStepper {
 public:
  DeviceStepper() = default;
  DeviceStepper(const DeviceStepper&) = delete;
  DeviceStepper& operator=(const DeviceStepper&) = delete;
  virtual ~DeviceStepper() = default;

  [[nodiscard]] virtual NodeId node_count() const = 0;
  virtual void step(gpu::Span<const NodeId> frontier, NodeId* next_level, NodeId* next_size,
                    gpu::Stream stream) = 0;
  virtual void write_outputs(std::int8_t* outputs, gpu::Stream stream) = 0;
  virtual void reset(gpu::Stream stream) = 0;
};

}  // namespace bfs
