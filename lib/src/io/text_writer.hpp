#pragma once

#include <algorithm>
#include <charconv>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/buffer.hpp"
#include "base/parallel.hpp"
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

  /// Leaves it empty.
  void write_to(OutputFile& file) {
    file.write({bytes_.data(), used_});
    used_ = 0;
  }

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
    if (buffer_.size() > kBufferBytes) buffer_.write_to(file_);
  }

  void text(std::string_view text) {
    buffer_.text(text);
    if (buffer_.size() > kBufferBytes) buffer_.write_to(file_);
  }

  /// Calls format(buffer, i) for each i below `count`, on all threads, and writes them in order.
  template <class Format>
  void rows(std::size_t count, const Format& format) {
    constexpr std::size_t kPieceRows = 1 << 14;
    const auto scope = ThreadScope::for_job(count);
    buffer_.write_to(file_);
    pieces_.resize(std::size_t{4} * thread_count());
    for (std::size_t done = 0; done < count; done += pieces_.size() * kPieceRows) {
      for_each_piece(std::min(count - done, pieces_.size() * kPieceRows), kPieceRows,
                     [&](std::size_t first, std::size_t last) {
                       TextBuffer own = std::move(pieces_[first / kPieceRows]);  // no shared lines
                       for (std::size_t i = first; i < last; ++i) format(own, done + i);
                       pieces_[first / kPieceRows] = std::move(own);
                     });
      for (TextBuffer& piece : pieces_) piece.write_to(file_);
    }
  }

  /// Must end the writing: a destructor could not report a full disk.
  void finish() {
    buffer_.write_to(file_);
    file_.finish();
  }

 private:
  static constexpr std::size_t kBufferBytes = 1 << 16;

  OutputFile& file_;
  TextBuffer buffer_;
  std::vector<TextBuffer> pieces_;
};

}  // namespace bfs::io
