#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct archive;

namespace bfs::io {

/// The path without a last .gz, .bz2, .xz or .zst.
std::string without_compression(std::string_view path);

/// Compresses as a path's ending says. Throws OutputError.
class Compressor {
 public:
  using Sink = std::function<void(std::string_view)>;

  Compressor(std::string path, Sink sink);
  Compressor(const Compressor&) = delete;
  Compressor& operator=(const Compressor&) = delete;
  ~Compressor();

  void write(std::string_view bytes);
  void finish();

 private:
  void check(bool has_succeeded) const;

  std::string path_;
  Sink sink_;
  std::exception_ptr failure_;
  std::unique_ptr<archive, int (*)(archive*)> writer_;
};

}  // namespace bfs::io
