#pragma once

#include <charconv>
#include <functional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "io/output_file.hpp"

namespace bfs::io {

/// Fields in memory.
class TextBuffer {
 public:
  /// A real number gets the fewest digits that read back as the same one.
  template <class Number>
    requires std::is_arithmetic_v<Number>
  void field(Number value, char terminator) {
    constexpr std::size_t kLongestNumber = 32;
    char* const start = room_for(kLongestNumber + 1);
    char* const end = std::to_chars(start, start + kLongestNumber, value).ptr;
    *end = terminator;
    used_ += static_cast<std::size_t>(end - start) + 1;
  }

  void text(std::string_view text) { used_ += text.copy(room_for(text.size()), text.size()); }

  [[nodiscard]] std::size_t size() const { return used_; }

  /// Leaves it empty. The text is valid until more is added.
  std::string_view take() { return {bytes_.data(), std::exchange(used_, 0)}; }

 private:
  char* room_for(std::size_t size) {
    if (used_ + size > bytes_.size()) bytes_.resize(2 * (used_ + size));
    return bytes_.data() + used_;
  }

  std::vector<char> bytes_;
  std::size_t used_ = 0;
};

/// Buffers fields on their way to a file.
class TextWriter {
 public:
  explicit TextWriter(OutputFile& file) : file_(file) {}

  template <class Number>
  void field(Number value, char terminator) {
    buffer_.field(value, terminator);
    if (buffer_.size() > kBufferBytes) file_.write(buffer_.take());
  }

  void text(std::string_view text) {
    buffer_.text(text);
    if (buffer_.size() > kBufferBytes) file_.write(buffer_.take());
  }

  /// Calls format(buffer, i) for each i below `count`, on all threads, and writes them in order.
  /// It leaves nothing in the buffer.
  template <class Format>
  void rows(std::size_t count, const Format& format) {
    write_pieces(count, [&](TextBuffer& buffer, std::size_t first, std::size_t last) {
      for (std::size_t i = first; i < last; ++i) format(buffer, i);
    });
  }

  /// Must end the writing: a destructor could not report a full disk.
  void finish() {
    file_.write(buffer_.take());
    file_.finish();
  }

 private:
  static constexpr std::size_t kBufferBytes = 1 << 16;

  void write_pieces(std::size_t count,
                    const std::function<void(TextBuffer&, std::size_t, std::size_t)>& format);

  OutputFile& file_;
  TextBuffer buffer_;
};

}  // namespace bfs::io
