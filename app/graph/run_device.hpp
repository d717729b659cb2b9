// Where `bfs run` searches. It has one search to do, so the GPU's start and the upload count in
// full.

#pragma once

#include <string>

#include "bfs/search.hpp"

namespace bfs::app {

struct RunDevice {
  /// `auto` becomes the CPU unless the GPU repays its start.
  [[nodiscard]] SearcherOptions applied_to(SearcherOptions options) const {
    if (options.device == Device::automatic && !repays_gpu) options.device = Device::cpu;
    return options;
  }

  [[nodiscard]] std::string explain(Device asked, Device taken) const {
    if (asked != Device::automatic) return "as asked";
    return repays_gpu && taken == Device::cpu ? "there is no GPU that can take it" : reason;
  }

  bool repays_gpu;
  std::string reason;
};

RunDevice weigh_devices(NodeId nodes, EdgeCount arcs, bool directed, unsigned threads);

}  // namespace bfs::app
