// Compressed files and archives, read by libarchive and zlib.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "io/byte_source.hpp"

namespace bfs::io {

/// A file may unpack to this many bytes, and kMostExpansion more for each of its own.
/// Real graphs expand less than 20 times.
inline constexpr std::uint64_t kFreeUnpackedBytes = 32 << 20;
inline constexpr std::uint64_t kMostExpansion = 200;
inline constexpr std::size_t kBytesBetweenChecks = 1 << 20;

/// Throws ReadError past that limit.
void require_modest_expansion(std::uint64_t unpacked, std::uint64_t stored);

/// Streams that were joined end to end are read as one. Reading throws ReadError.
std::unique_ptr<ByteSource> gunzipped(std::unique_ptr<ByteSource> bytes);

/// Whether the bytes are a tar or zip archive.
bool is_archive(ByteSource& bytes);

/// The files of a tar or zip archive, one after the other. Throws ReadError.
class Archive {
 public:
  explicit Archive(std::unique_ptr<ByteSource> bytes);

  /// The path of the next file, or nothing after the last.
  std::optional<std::string> next_member();

  /// That file's bytes, which can be read until the next call of next_member().
  std::unique_ptr<ByteSource> open_member();

 private:
  std::shared_ptr<class Unpacker> unpacker_;
};

}  // namespace bfs::io
