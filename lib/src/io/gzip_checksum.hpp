#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bfs::io {

/// libarchive skips gzip's checksum, and a damaged edge list is often still a valid one.
class GzipChecksum {
 public:
  void add_input(std::string_view compressed);
  void add_output(std::string_view plain);

  /// Files that were joined end to end pass: no checksum covers the whole of them.
  [[nodiscard]] bool matches() const;

 private:
  std::string recent_;  // the last input
  std::uint64_t headers_ = 0;
  std::uint32_t crc_ = 0;
  std::uint32_t size_ = 0;
};

}  // namespace bfs::io
