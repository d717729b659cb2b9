// gzip through zlib. libarchive skips gzip's checksums, and a damaged edge list is often a valid
// one.

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <new>
#include <utility>
#include <vector>

#include "io/archive.hpp"

namespace bfs::io {
namespace {

class GzipSource final : public ByteSource {
 public:
  explicit GzipSource(std::unique_ptr<ByteSource> bytes) : bytes_(std::move(bytes)) {
    constexpr int kGzipOnly = 16;
    if (inflateInit2(&stream_, kGzipOnly + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ~GzipSource() override { inflateEnd(&stream_); }
  [[nodiscard]] std::uint64_t stored_bytes() const override { return bytes_->stored_bytes(); }

 private:
  std::size_t read_some(char* into, std::size_t size) override {
    constexpr uLong kSignatureBytes = 2;
    const auto room = static_cast<uInt>(std::min(size, kBytesBetweenChecks));
    stream_.next_out = reinterpret_cast<Bytef*>(into);
    for (stream_.avail_out = room; stream_.avail_out == room;) {
      if (stream_.avail_in == 0) {
        stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
        stream_.avail_in = static_cast<uInt>(bytes_->read(input_.data(), input_.size()));
      }
      const bool is_between_streams = stream_.total_in == 0;
      if (is_between_streams && stream_.avail_in == 0) return 0;
      if (is_between_streams && *stream_.next_in == 0) {  // padding
        ++stream_.next_in;
        --stream_.avail_in;
      } else if (const int status = inflate(&stream_, Z_NO_FLUSH); status == Z_STREAM_END) {
        inflateReset(&stream_);
      } else if (status != Z_OK) {
        const char* cause = stream_.msg != nullptr ? stream_.msg : "it ends early";
        if (stream_.total_in <= kSignatureBytes) cause = "bytes are left after its end";
        throw ReadError(fmt::format("the compressed stream is truncated or damaged ({})", cause));
      }
    }
    require_modest_expansion(unpacked_ += room - stream_.avail_out, stored_bytes());
    return room - stream_.avail_out;
  }

  std::unique_ptr<ByteSource> bytes_;
  std::vector<char> input_ = std::vector<char>(1 << 16);
  z_stream stream_{};
  std::uint64_t unpacked_ = 0;
};

}  // namespace

std::unique_ptr<ByteSource> gunzipped(std::unique_ptr<ByteSource> bytes) {
  return std::make_unique<GzipSource>(std::move(bytes));
}

}  // namespace bfs::io
