// The launch shapes that the lab asks for.

#pragma once

#include <vector>

#include "bfs/step.hpp"

namespace bfs::app {

inline std::vector<LaunchShape> handout_global_shapes() {
  std::vector<LaunchShape> shapes;
  for (const unsigned blocks : {10U, 25U, 35U}) {
    for (const unsigned threads : {32U, 64U, 128U}) shapes.push_back({blocks, threads});
  }
  return shapes;
}

inline std::vector<LaunchShape> handout_block_shapes() {
  std::vector<LaunchShape> shapes;
  for (const unsigned blocks : {25U, 35U}) {
    for (const unsigned threads : {32U, 64U}) {
      for (const unsigned capacity : {32U, 64U}) shapes.push_back({blocks, threads, capacity});
    }
  }
  return shapes;
}

}  // namespace bfs::app
