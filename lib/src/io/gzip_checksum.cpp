#include "io/gzip_checksum.hpp"

#include <zlib.h>

#include <array>
#include <bit>

namespace bfs::io {

void GzipChecksum::add_input(std::string_view compressed) {
  constexpr std::size_t kHeaderBytes = 10;
  constexpr std::size_t kMostPadding = 1 << 16;
  constexpr std::string_view kMagic = "\x1F\x8B\x08";
  recent_.erase(0, recent_.size() - std::min(recent_.size(), kMostPadding));
  std::size_t at = recent_.size() - std::min(recent_.size(), kHeaderBytes - 1);
  recent_ += compressed;
  for (; (at = recent_.find(kMagic, at)) < recent_.size() && at + kHeaderBytes <= recent_.size();
       ++at) {
    // The flags, the speed and the system have few values (RFC 1952), so chance seldom fits.
    const auto field = [&](std::size_t i) { return static_cast<std::uint8_t>(recent_[at + i]); };
    if (field(3) < 32 && (field(8) & ~6) == 0 && (field(9) < 20 || field(9) == 255)) ++headers_;
  }
}

void GzipChecksum::add_output(std::string_view plain) {
  crc_ = static_cast<std::uint32_t>(
      crc32_z(crc_, reinterpret_cast<const Bytef*>(plain.data()), plain.size()));
  size_ += static_cast<std::uint32_t>(plain.size());
}

bool GzipChecksum::matches() const {
  const auto trailer = std::bit_cast<std::array<char, 8>>(std::array{crc_, size_});
  const std::size_t at = recent_.rfind(trailer.data(), std::string::npos, trailer.size());
  return headers_ > 1 ||
         (at != std::string::npos &&
          recent_.find_first_not_of('\0', at + trailer.size()) == std::string::npos);
}

}  // namespace bfs::io
