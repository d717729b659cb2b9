#pragma once

#include <charconv>
#include <concepts>
#include <string_view>
#include <vector>

#include "io/output_file.hpp"

namespace bfs::io {

/// Buffers fields on their way to a file.
class TextWriter {
 public:
  explicit TextWriter(OutputFile& file) : file_(file), buffer_(kBufferBytes) {}

  template <std::integral Integer>
  void field(Integer value, char terminator) {
    if (used_ + kLongestNumber > kBufferBytes) flush();
    char* const start = buffer_.data() + used_;
    char* const end = std::to_chars(start, start + kLongestNumber, value).ptr;
    *end = terminator;
    used_ += static_cast<std::size_t>(end - start) + 1;
  }

  void text(std::string_view text) {
    if (used_ + text.size() > kBufferBytes) flush();
    if (text.size() > kBufferBytes) {
      file_.write(text);
    } else {
      used_ += text.copy(buffer_.data() + used_, text.size());
    }
  }

  /// Must end the writing: a destructor could not report a full disk.
  void finish() {
    flush();
    file_.finish();
  }

 private:
  static constexpr std::size_t kBufferBytes = 1 << 16;
  static constexpr std::size_t kLongestNumber = 24;

  void flush() {
    file_.write({buffer_.data(), used_});
    used_ = 0;
  }

  OutputFile& file_;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
};

}  // namespace bfs::io
