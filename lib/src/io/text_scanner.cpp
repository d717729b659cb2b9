#include "io/text_scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "bfs/error.hpp"

namespace bfs::io {
namespace {

constexpr std::size_t kChunkBytes = 1 << 16;

constexpr std::size_t kBlockBytes = 4 << 20;

std::size_t count_line_ends(std::string_view text) {
  // This runs while the parsing threads wait, so it is written for the compiler to vectorize.
  constexpr std::size_t kRun = 240;
  const auto count_if = [&](std::size_t size, const auto& test) {
    std::size_t count = 0;
    for (std::size_t first = 0; first < size; first += kRun) {
      const std::size_t last = std::min(size, first + kRun);
      std::uint8_t in_run = 0;
      for (std::size_t i = first; i < last; ++i)
        in_run = static_cast<std::uint8_t>(in_run + test(i));
      count += in_run;
    }
    return count;
  };
  const std::size_t feeds =
      count_if(text.size(), [=](std::size_t i) { return text[i] == '\n' ? 1 : 0; });
  if (text.find('\r') == std::string_view::npos) return feeds;
  return feeds + (text.back() == '\r' ? 1 : 0) + count_if(text.size() - 1, [=](std::size_t i) {
           return static_cast<int>(text[i] == '\r') & static_cast<int>(text[i + 1] != '\n');
         });
}

std::unique_ptr<ByteSource> open_decompressed(const std::string& path) {
  try {
    return decompressed(open_bytes(path));
  } catch (const ReadError& error) {
    throw InputError(fmt::format("{}: {}", path, error.what()));
  }
}

}  // namespace

TextScanner::TextScanner(const std::string& path) : TextScanner(path, open_decompressed(path)) {}

TextScanner::TextScanner(std::string name, std::unique_ptr<ByteSource> bytes)
    : name_(std::move(name)) {
  try {
    bytes_ = as_utf8(std::move(bytes));
  } catch (const ReadError& error) {
    fail_at(1, error.what());
  }
}

void TextScanner::read_chunk() {
  const std::size_t held = buffer_.size();
  const auto fail_after = [&](std::size_t bytes, std::string_view cause) {
    fail_at(line_number_ + 1 + count_line_ends({buffer_.data(), bytes}), cause);
  };
  if (held - whole_bytes_ > kMaxLineBytes) {
    fail_after(whole_bytes_, fmt::format("a line is longer than {} MiB", kMaxLineBytes >> 20));
  }
  buffer_.resize(held + kChunkBytes);
  try {
    buffer_.resize(held + bytes_->read(buffer_.data() + held, kChunkBytes));
  } catch (const ReadError& error) {
    fail_after(buffer_.size(), error.what());
  }
  if (const std::size_t zero = buffer_.find('\0', held); zero != std::string::npos) {
    fail_after(zero, "a zero byte: this is binary data, not text");
  }
  ended_ = buffer_.size() < held + kChunkBytes;
}

std::string_view TextScanner::refill(std::size_t wanted_bytes) {
  buffer_.erase(0, whole_bytes_ - lines_.size());
  whole_bytes_ = lines_.size();
  while (!ended_ && whole_bytes_ < wanted_bytes) {
    const std::size_t searched = buffer_.empty() ? 0 : buffer_.size() - 1;
    read_chunk();
    std::string_view fresh = std::string_view(buffer_).substr(searched);
    if (fresh.ends_with('\r')) fresh.remove_suffix(1);  // its LF may be in the next chunk
    while (!fresh.empty() && fresh.back() != '\n' && fresh.back() != '\r') fresh.remove_suffix(1);
    if (!fresh.empty()) whole_bytes_ = searched + fresh.size();
  }
  if (ended_) whole_bytes_ = buffer_.size();
  lines_ = {buffer_.data(), whole_bytes_};
  return lines_;
}

std::string_view TextScanner::sample() { return refill(kChunkBytes); }

bool TextScanner::has_several_blocks() {
  refill(kBlockBytes);
  return !ended_;
}

bool TextScanner::next_block(TextBlock& block) {
  if (refill(kBlockBytes).empty()) return false;
  // The block takes the buffer, and hands back the unfinished line at its end.
  block.text.swap(buffer_);
  buffer_.assign(block.text, whole_bytes_);
  block.text.resize(std::exchange(whole_bytes_, 0));
  lines_ = {};
  block.first_line = line_number_ + 1;
  block.lines = count_line_ends(block.text);
  if (!block.text.ends_with('\n') && !block.text.ends_with('\r')) ++block.lines;
  line_number_ += block.lines;
  return true;
}

void TextScanner::fail_at(std::uint64_t line, std::string_view cause) const {
  throw InputError(fmt::format("{}:{}: {}", name_, std::max<std::uint64_t>(line, 1), cause));
}

}  // namespace bfs::io
