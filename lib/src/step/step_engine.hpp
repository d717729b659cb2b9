#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bfs/step.hpp"

namespace bfs {

/// How far an engine will go. For one level it borrows the circuit, which must outlive it.
enum class Levels : std::uint8_t { one, all };

/// A circuit that is resident on a device, with a frontier and a way to step from it.
class StepEngine {
 public:
  /// Throws InputError and GpuError.
  static std::unique_ptr<StepEngine> create(const Circuit& circuit, const StepOptions& options,
                                            Levels levels = Levels::one);

  StepEngine() = default;
  StepEngine(const StepEngine&) = delete;
  StepEngine& operator=(const StepEngine&) = delete;
  virtual ~StepEngine() = default;

  [[nodiscard]] Device device() const { return setup_.device; }

  /// One launch. Returns its milliseconds. reset() or advance() must come before the next.
  virtual double step() = 0;

  /// An engine that evaluates every gate ahead of its steps does so again. Returns the
  /// milliseconds.
  virtual std::optional<double> tabulate_gates() { return std::nullopt; }

  /// With Levels::one: back to before the step.
  virtual void reset() = 0;

  /// With Levels::all: makes the step's finds, in this order, the frontier.
  virtual void advance(std::span<const NodeId> frontier) = 0;

  virtual std::vector<NodeId> next_level() = 0;
  virtual std::vector<std::int8_t> outputs() = 0;

  /// Of a step that took `step_ms`.
  StepResult result(double step_ms);

 protected:
  StepResult setup_;  ///< the fields that are known before the step
};

/// The plain loop that defines a step's result. The circuit must be valid.
std::unique_ptr<StepEngine> make_sequential_engine(const Circuit& circuit, Levels levels);

/// Whether a step over so many edges is over sooner on a GPU that has yet to be started.
bool step_repays_gpu(std::size_t nodes, EdgeCount arcs, EdgeCount stepped_edges);

}  // namespace bfs
