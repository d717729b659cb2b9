#include <future>
#include <utility>

#include "base/buffer.hpp"
#include "base/threads.hpp"
#include "io/byte_source.hpp"

namespace bfs::io {
namespace {

class ReadAhead final : public ByteSource {
 public:
  explicit ReadAhead(std::unique_ptr<ByteSource> bytes) : bytes_(std::move(bytes)) {
    request(std::launch::deferred);  // a small file needs no thread
  }
  [[nodiscard]] std::uint64_t stored_bytes() const override { return stored_bytes_; }

 private:
  static constexpr std::size_t kChunkBytes = 1 << 20;

  std::size_t read_some(char* into, std::size_t size) override {
    if (unread_.empty() && !has_ended_) {
      const std::size_t count = next_.get();  // which throws again after a failure
      std::swap(current_, coming_);
      unread_ = {current_.data(), count};
      stored_bytes_ = bytes_->stored_bytes();
      has_ended_ = count < kChunkBytes;
      if (!has_ended_) request(std::launch::async | std::launch::deferred);
    }
    const std::size_t count = unread_.copy(into, size);
    unread_.remove_prefix(count);
    return count;
  }

  void request(std::launch policy) {
    coming_.resize(kChunkBytes);
    next_ = std::async(policy, [this] { return bytes_->read(coming_.data(), kChunkBytes); });
  }

  std::unique_ptr<ByteSource> bytes_;
  Buffer<char> current_;
  Buffer<char> coming_;
  std::string_view unread_;
  std::uint64_t stored_bytes_ = 0;
  bool has_ended_ = false;
  std::shared_future<std::size_t> next_;  // last, so that it is waited for first
};

}  // namespace

std::unique_ptr<ByteSource> read_ahead(std::unique_ptr<ByteSource> bytes) {
  if (thread_count() <= 2) return bytes;  // the parsers would take its time
  return std::make_unique<ReadAhead>(std::move(bytes));
}

}  // namespace bfs::io
