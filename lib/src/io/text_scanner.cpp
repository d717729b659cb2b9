#include "io/text_scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "bfs/error.hpp"
#include "io/encoding.hpp"

namespace bfs::io {
namespace {

constexpr std::size_t kChunkBytes = 1 << 16;

/// The line ends in `text`.
std::uint64_t count_line_ends(std::string_view text) {
  const std::size_t last = text.find_last_of("\r\n");
  text = text.substr(0, last == std::string_view::npos ? 0 : last + 1);
  std::uint64_t count = 0;
  for (; !text.empty(); take_line(text)) ++count;
  return count;
}

}  // namespace

TextScanner::TextScanner(const std::string& path) : TextScanner(path, open_bytes(path)) {}

TextScanner::TextScanner(std::string name, std::unique_ptr<ByteSource> bytes)
    : name_(std::move(name)) {
  try {
    bytes_ = as_utf8(std::move(bytes));
  } catch (const ReadError& error) {
    fail_at(1, error.what());
  }
}

bool TextScanner::read_chunk() {
  const std::size_t held = buffer_.size();
  if (held > kMaxLineBytes) {
    fail_at(line_number_ + 1, fmt::format("a line is longer than {} MiB", kMaxLineBytes >> 20));
  }
  const auto fail_after = [&](std::size_t bytes, std::string_view cause) {
    fail_at(line_number_ + 1 + count_line_ends({buffer_.data(), bytes}), cause);
  };
  buffer_.resize(held + kChunkBytes);
  try {
    buffer_.resize(held + bytes_->read(buffer_.data() + held, kChunkBytes));
  } catch (const ReadError& error) {
    fail_after(buffer_.size(), error.what());
  }
  if (const std::size_t zero = buffer_.find('\0', held); zero != std::string::npos) {
    fail_after(zero, "a zero byte: this is binary data, not text");
  }
  return buffer_.size() == held + kChunkBytes;
}

bool TextScanner::refill() {
  buffer_.erase(0, whole_bytes_);
  whole_bytes_ = 0;
  while (whole_bytes_ == 0) {
    const std::size_t searched = buffer_.empty() ? 0 : buffer_.size() - 1;
    if (!read_chunk()) {
      whole_bytes_ = buffer_.size();
      break;
    }
    std::string_view fresh = std::string_view(buffer_).substr(searched);
    if (fresh.ends_with('\r')) fresh.remove_suffix(1);  // its LF may be in the next chunk
    const auto end =
        std::find_if(fresh.rbegin(), fresh.rend(), [](char c) { return c == '\n' || c == '\r'; });
    if (end != fresh.rend()) whole_bytes_ = searched + static_cast<std::size_t>(fresh.rend() - end);
  }
  lines_ = {buffer_.data(), whole_bytes_};
  return !lines_.empty();
}

void TextScanner::fail_at(std::uint64_t line, std::string_view cause) const {
  throw InputError(fmt::format("{}:{}: {}", name_, std::max<std::uint64_t>(line, 1), cause));
}

std::string quote(std::string_view text) {
  constexpr std::size_t kShown = 40;
  std::string quoted = "'";
  for (const char c : text.substr(0, kShown)) {
    const auto byte = static_cast<unsigned char>(c);
    quoted += byte >= ' ' && byte <= '~' ? std::string(1, c) : fmt::format("\\x{:02x}", byte);
  }
  return quoted + (text.size() > kShown ? "...'" : "'");
}

}  // namespace bfs::io
