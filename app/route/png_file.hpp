// PNG, through libpng.

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bfs::app {

using Color = std::array<std::uint8_t, 3>;

struct GrayImage {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::uint8_t> tones;  ///< row by row, from 0 for black to 255 for white
};

/// The picture as it looks on white paper. `check_size` gets the width and the height before any
/// pixel is read, and may throw. Throws io::ReadError.
GrayImage decode_png(std::string_view file, void (*check_size)(std::uint64_t, std::uint64_t));

/// Throws OutputError.
std::string encode_png(std::span<const Color> pixels, std::uint32_t width);

}  // namespace bfs::app
