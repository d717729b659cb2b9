#include <iconv.h>

#include <cstdint>
#include <utility>

#include "io/byte_source.hpp"

namespace bfs::io {
namespace {

class ConvertedSource final : public ByteSource {
 public:
  ConvertedSource(std::unique_ptr<ByteSource> bytes, const char* encoding)
      : bytes_(std::move(bytes)), converter_(iconv_open("UTF-8", encoding)) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) {
      throw ReadError("this system cannot convert UTF-16; save the file as UTF-8");
    }
  }
  ~ConvertedSource() override { iconv_close(converter_); }
  [[nodiscard]] std::uint64_t stored_bytes() const override { return bytes_->stored_bytes(); }

 private:
  std::size_t read_some(char* into, std::size_t size) override {
    if (delivered_ == converted_.size()) convert_more();
    const std::size_t count = converted_.copy(into, size, delivered_);
    delivered_ += count;
    return count;
  }

  void convert_more() {
    constexpr std::size_t kChunk = 1 << 16;
    const std::size_t held = raw_.size();
    raw_.resize(held + kChunk);
    raw_.resize(held + bytes_->read(raw_.data() + held, kChunk));
    converted_.resize(2 * raw_.size());

    char* in = raw_.data();
    char* out = converted_.data();
    std::size_t in_left = raw_.size();
    std::size_t out_left = converted_.size();
    iconv(converter_, &in, &in_left, &out, &out_left);
    converted_.resize(converted_.size() - out_left);
    delivered_ = 0;
    // A character cut by the chunk's end waits for the next call; one that never converts is bad.
    raw_.erase(0, raw_.size() - in_left);
    if (converted_.empty() && !raw_.empty()) throw ReadError("the UTF-16 text is cut or damaged");
  }

  std::unique_ptr<ByteSource> bytes_;
  iconv_t converter_;
  std::string raw_;
  std::string converted_;
  std::size_t delivered_ = 0;
};

/// Without a mark, UTF-16 shows as ASCII with a zero in every other byte.
bool is_unmarked_utf16(std::string_view start, std::size_t zero_parity) {
  for (std::size_t i = 0; i < start.size(); ++i) {
    if ((start[i] == '\0') != (i % 2 == zero_parity)) return false;
  }
  return start.size() >= 2;
}

}  // namespace

std::unique_ptr<ByteSource> as_utf8(std::unique_ptr<ByteSource> bytes) {
  constexpr std::size_t kSample = 16;
  if (bytes->skip_prefix("\xFF\xFE") || is_unmarked_utf16(bytes->peek(kSample), 1)) {
    bytes = std::make_unique<ConvertedSource>(std::move(bytes), "UTF-16LE");
  } else if (bytes->skip_prefix("\xFE\xFF") || is_unmarked_utf16(bytes->peek(kSample), 0)) {
    bytes = std::make_unique<ConvertedSource>(std::move(bytes), "UTF-16BE");
  }
  while (bytes->skip_prefix("\xEF\xBB\xBF")) {
  }
  return bytes;
}

}  // namespace bfs::io
