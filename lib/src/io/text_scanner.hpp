#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/escape.hpp"
#include "io/byte_source.hpp"

namespace bfs::io {

inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 26;

/// Removes the first line from `text` and returns it without its LF, CRLF or CR.
inline std::string_view take_line(std::string_view& text) {
  std::size_t end = 0;
  while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
  const std::string_view line = text.substr(0, end);
  if (end + 1 < text.size() && text[end] == '\r' && text[end + 1] == '\n') ++end;
  text.remove_prefix(end < text.size() ? end + 1 : end);
  return line;
}

/// Whole lines that one thread can parse on its own.
struct TextBlock {
  std::string text;
  std::uint64_t first_line = 0;
  std::size_t lines = 0;

  /// Calls visit(line, its number).
  template <class Visit>
  void for_each_line(const Visit& visit) const {
    std::uint64_t number = first_line;
    for (std::string_view rest = text; !rest.empty();) visit(take_line(rest), number++);
  }
};

/// The lines of a text file in any encoding and with any line ending that people save.
/// Every text format is read through it. All failures are InputErrors.
class TextScanner {
 public:
  /// The file may be compressed.
  explicit TextScanner(const std::string& path);
  TextScanner(std::string name, std::unique_ptr<ByteSource> bytes);

  /// False at the end of the file. The line is valid until the next call.
  bool next_line(std::string_view& line) {
    if (peek_lines().empty()) return false;
    line = take_line(lines_);
    ++line_number_;
    return true;
  }

  /// The next few megabytes of lines. False at the end of the file.
  bool next_block(TextBlock& block);

  /// At least one of the lines to come, without consuming it; empty at the end of the file.
  /// One byte past them is readable; it is zero if the last has no line end.
  std::string_view peek_lines() { return lines_.empty() ? refill(1) : lines_; }

  /// Consumes the first peeked line, which is `bytes` long with its line end.
  void skip_line(std::size_t bytes) {
    lines_.remove_prefix(bytes);
    ++line_number_;
  }

  /// Enough of the lines to come to tell a file's form by.
  std::string_view sample();

  /// Whether no line is left beyond those that can be peeked at.
  [[nodiscard]] bool sample_is_whole() const { return ended_; }

  [[nodiscard]] bool has_several_blocks();

  [[nodiscard]] const std::string& name() const { return name_; }

  /// Of the line last returned, from 1.
  [[nodiscard]] std::uint64_t line_number() const { return line_number_; }

  [[noreturn]] void fail(std::string_view cause) const { fail_at(line_number_, cause); }
  [[noreturn]] void fail_at(std::uint64_t line, std::string_view cause) const;

 private:
  std::string_view refill(std::size_t wanted_bytes);
  void read_chunk();

  std::string name_;
  std::unique_ptr<ByteSource> bytes_;
  std::string buffer_;
  std::size_t whole_bytes_ = 0;  // how much of the buffer is whole lines
  std::string_view lines_;       // those of them not yet returned
  std::uint64_t line_number_ = 0;
  bool ended_ = false;
};

}  // namespace bfs::io
