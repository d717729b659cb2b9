#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bfs/types.hpp"

namespace bfs::app {

inline constexpr std::uint64_t kMostCells = 100'000'000;
inline constexpr unsigned kMidGray = 128;

/// Cells are numbered row by row, from the top left.
struct GridMap {
  [[nodiscard]] NodeId cells() const { return width * height; }

  NodeId width = 0;
  NodeId height = 0;
  std::vector<std::uint8_t> is_open;  ///< 0 or 1
  std::vector<unsigned> tones{};      ///< a picture's, ascending; 0 is black and 255 white
};

/// Reads a PNG, a PGM or a Moving AI map, by its content. A picture's tones below `threshold` are
/// blocked. Throws InputError.
GridMap read_map(const std::string& path, unsigned threshold = kMidGray);

}  // namespace bfs::app
