#pragma once

#include "bfs/graph_file.hpp"

namespace bfs {

constexpr const char* format_name(GraphFormat format) {
  switch (format) {
    case GraphFormat::matrix_market:
      return "Matrix Market";
    case GraphFormat::dimacs:
      return "DIMACS";
    case GraphFormat::metis:
      return "METIS";
    case GraphFormat::serialized:
      return "GAP .sg";
    default:
      return "edge list";
  }
}

}  // namespace bfs
