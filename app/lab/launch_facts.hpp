#pragma once

#include "bfs/step.hpp"

namespace bfs::app {

/// How many of block queuing's finds do not fit their block's queue, if each node is found by its
/// earliest parent.
EdgeCount overflowing_finds(const Circuit& circuit, LaunchShape shape);

}  // namespace bfs::app
