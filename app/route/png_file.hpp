// PNG, through libpng.

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/byte_source.hpp"

namespace bfs::app {

using Color = std::array<std::uint8_t, 3>;

/// Reads the header first, so that the size can be refused. Throws io::ReadError.
class PngReader {
 public:
  explicit PngReader(io::ByteSource& bytes);
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader();

  [[nodiscard]] std::uint32_t width() const;
  [[nodiscard]] std::uint32_t height() const;

  /// Each pixel's brightness, as it looks on white paper.
  std::vector<std::uint8_t> read_gray();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Throws OutputError.
std::string encode_png(std::span<const Color> pixels, std::uint32_t width);

}  // namespace bfs::app
