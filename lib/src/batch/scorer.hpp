#pragma once

#include <span>

#include "batch/batch_engine.hpp"
#include "batch/tally.hpp"

namespace bfs {

/// Adds up, on one device, what sources give to betweenness.
class Scorer {
 public:
  /// The sources that share a pass. Each has its own lane of a vector, or of a warp.
  static constexpr std::size_t kLanes = 32;

  Scorer() = default;
  Scorer(const Scorer&) = delete;
  Scorer& operator=(const Scorer&) = delete;
  virtual ~Scorer() = default;

  virtual Fit prepare(const Setup& setup) = 0;

  /// By the prepared method, with a pulse. It marks each source that it has added, so that a call
  /// which the deadline interrupts can be made again with the others.
  virtual void add(const Searches& searches, std::span<char> is_added) = 0;

  /// All that was added. It is the last call.
  virtual Tally finish() = 0;
};

}  // namespace bfs
