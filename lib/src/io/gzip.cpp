#include "io/gzip.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <new>
#include <utility>
#include <vector>

namespace bfs::io {
namespace {

class GzipSource final : public ByteSource {
 public:
  explicit GzipSource(std::unique_ptr<ByteSource> bytes) : bytes_(std::move(bytes)) {
    constexpr int kExpectGzipHeader = 16;
    if (inflateInit2(&stream_, MAX_WBITS + kExpectGzipHeader) != Z_OK) throw std::bad_alloc();
  }
  ~GzipSource() override { inflateEnd(&stream_); }

 private:
  std::size_t read_some(char* into, std::size_t size) override {
    const auto room = static_cast<uInt>(std::min<std::size_t>(size, 1 << 20));
    stream_.next_out = reinterpret_cast<Bytef*>(into);
    stream_.avail_out = room;
    while (stream_.avail_out == room) {
      const bool has_input = fill_input();
      if (member_ended_) {
        if (!has_input) return 0;
        if (*stream_.next_in == 0) {  // padding, as tape and block devices add
          ++stream_.next_in;
          --stream_.avail_in;
          continue;
        }
        inflateReset(&stream_);  // gzip files may be joined end to end
      }
      inflate_some();
    }
    produced_ += room - stream_.avail_out;
    if (produced_ > kFreeGzipBytes + kMaxGzipRatio * (consumed_ - stream_.avail_in)) {
      throw ReadError(
          fmt::format("the gzip stream expands more than {} times; if that is right, "
                      "unpack it first",
                      kMaxGzipRatio));
    }
    return room - stream_.avail_out;
  }

  bool fill_input() {
    if (stream_.avail_in == 0) {
      stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
      stream_.avail_in = static_cast<uInt>(bytes_->read(input_.data(), input_.size()));
      consumed_ += stream_.avail_in;
    }
    return stream_.avail_in > 0;
  }

  void inflate_some() {
    const int status = inflate(&stream_, Z_NO_FLUSH);
    member_ended_ = status == Z_STREAM_END;
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_BUF_ERROR) throw ReadError("the gzip stream is truncated; download it again");
    if (status != Z_OK && !member_ended_) {
      throw ReadError(fmt::format("the gzip stream is damaged: {}",
                                  stream_.msg != nullptr ? stream_.msg : "bad data"));
    }
  }

  std::unique_ptr<ByteSource> bytes_;
  std::vector<char> input_ = std::vector<char>(1 << 16);
  z_stream stream_{};
  std::uint64_t consumed_ = 0;
  std::uint64_t produced_ = 0;
  bool member_ended_ = false;
};

void refuse_archives(std::string_view start) {
  constexpr std::size_t kTarMagicAt = 257;
  const auto refuse = [](const char* kind) {
    throw ReadError(fmt::format("this is a {} archive; unpack it and give the graph file", kind));
  };
  if (start.starts_with("PK\x03\x04")) refuse("zip");
  if (start.starts_with("BZh") && start.substr(0, 10).ends_with("1AY&SY")) refuse("bzip2");
  if (start.starts_with("\xFD"
                        "7zXZ"))
    refuse("xz");
  if (start.starts_with("\x28\xB5\x2F\xFD")) refuse("zstd");
  if (start.size() > kTarMagicAt && start.substr(kTarMagicAt).starts_with("ustar") &&
      start.find('\0') != std::string_view::npos) {
    refuse("tar");
  }
}

}  // namespace

std::unique_ptr<ByteSource> decompressed(std::unique_ptr<ByteSource> bytes) {
  if (bytes->peek(2) == "\x1F\x8B") bytes = std::make_unique<GzipSource>(std::move(bytes));
  refuse_archives(bytes->peek(512));
  return bytes;
}

}  // namespace bfs::io
