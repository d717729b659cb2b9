#pragma once

#include <cstdint>
#include <memory>

#include "io/byte_source.hpp"

namespace bfs::io {

/// A gzip stream may give this many bytes, and kMaxGzipRatio more for each compressed byte.
/// Real graphs expand less than 20 times.
inline constexpr std::uint64_t kFreeGzipBytes = 32 << 20;
inline constexpr std::uint64_t kMaxGzipRatio = 200;

/// Decompresses a gzip stream; other bytes pass unchanged. Throws ReadError for other archives.
std::unique_ptr<ByteSource> decompressed(std::unique_ptr<ByteSource> bytes);

}  // namespace bfs::io
