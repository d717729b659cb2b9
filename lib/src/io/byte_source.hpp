#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace bfs::io {

/// Bytes that cannot be read or decoded. The reader that knows the place makes it an InputError.
class ReadError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A stream that is read once from start to end, so that a pipe serves as well as a file. Only a
/// zip archive needs more.
class ByteSource {
 public:
  ByteSource() = default;
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  virtual ~ByteSource() = default;

  /// Returns fewer than `size` bytes only at the end.
  std::size_t read(char* into, std::size_t size);

  std::string read_all();

  /// The next `size` bytes, or all that are left, without consuming them.
  std::string_view peek(std::size_t size);

  /// Consumes `prefix` if the stream goes on with it.
  bool skip_prefix(std::string_view prefix);

  /// Whether this is a file on a disk, in which seek() works.
  [[nodiscard]] virtual bool can_seek() const { return false; }

  /// As lseek() from the start or the end; negative if it fails.
  std::int64_t seek(std::int64_t offset, int whence);

  /// How much of the file itself has been read, before any unpacking.
  [[nodiscard]] virtual std::uint64_t stored_bytes() const = 0;

 private:
  /// Returns 0 only at the end.
  virtual std::size_t read_some(char* into, std::size_t size) = 0;
  virtual std::int64_t move_to(std::int64_t /*offset*/, int /*whence*/) { return -1; }
  std::size_t fill(char* into, std::size_t size);

  std::string peeked_;
  bool ended_ = false;
};

/// Gets the bytes read so far, and the file's size or 0.
using Progress = std::function<void(std::uint64_t, std::uint64_t)>;

/// "-" is standard input. Throws InputError.
std::unique_ptr<ByteSource> open_bytes(const std::string& path, Progress progress = {});

/// Undoes gzip, bzip2, xz and zstd; other bytes pass unchanged. Throws ReadError.
std::unique_ptr<ByteSource> decompressed(std::unique_ptr<ByteSource> bytes);

/// Drops a byte-order mark, and turns UTF-16 into UTF-8. Other bytes pass unchanged.
std::unique_ptr<ByteSource> as_utf8(std::unique_ptr<ByteSource> bytes);

/// Reads a slow source on a thread of its own, if there are cores to spare.
std::unique_ptr<ByteSource> read_ahead(std::unique_ptr<ByteSource> bytes);

std::unique_ptr<ByteSource> bytes_in_memory(std::string bytes);

}  // namespace bfs::io
