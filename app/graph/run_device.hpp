// Where `bfs run` searches. It has one search to do, so the GPU's start and the upload count in
// full.

#pragma once

#include <string>

#include "bfs/graph.hpp"

namespace bfs::app {

struct RunDevice {
  bool repays_gpu;
  std::string reason;
};

RunDevice weigh_devices(NodeId nodes, EdgeCount arcs, bool directed, unsigned threads);

}  // namespace bfs::app
