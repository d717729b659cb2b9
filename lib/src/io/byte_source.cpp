#include "io/byte_source.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <mutex>
#include <system_error>
#include <utility>

#include "base/parallel.hpp"
#include "bfs/error.hpp"

namespace bfs::io {
namespace {

constexpr std::size_t kPieceBytes = 2 << 20;

template <class Read>
std::size_t retried(const Read& read) {
  ssize_t count = 0;
  while ((count = read()) < 0) {
    if (errno != EINTR) throw ReadError(std::generic_category().message(errno));
  }
  return static_cast<std::size_t>(count);
}

class FileSource final : public ByteSource {
 public:
  FileSource(int descriptor, std::uint64_t size, Progress progress)
      : descriptor_(descriptor), size_(size), progress_(std::move(progress)) {}
  ~FileSource() override { ::close(descriptor_); }
  [[nodiscard]] std::uint64_t stored_bytes() const override { return done_; }
  [[nodiscard]] bool can_seek() const override { return size_ != 0; }

 private:
  std::int64_t move_to(std::int64_t offset, int whence) override {
    return ::lseek(descriptor_, offset, whence);
  }

  std::size_t read_some(char* into, std::size_t size) override {
    constexpr std::size_t kBytesBetweenReports = 16 << 20;
    const std::size_t count =
        size_ != 0 && size > 2 * kPieceBytes
            ? read_in_parallel(into, std::min(size, kBytesBetweenReports * thread_count()))
            : retried(
                  [&] { return ::read(descriptor_, into, std::min(size, kBytesBetweenReports)); });
    // What is read again after a seek must not raise the limit on expansion.
    done_ = size_ == 0 ? done_ + count : std::min(done_ + count, size_);
    if (progress_) progress_(done_, size_);
    return count;
  }

  /// One thread copies from the page cache at a fraction of the memory's speed.
  std::size_t read_in_parallel(char* into, std::size_t size) const {
    const off_t start = ::lseek(descriptor_, 0, SEEK_CUR);
    std::mutex mutex;
    std::size_t unbroken = size;
    for_each_piece(size, kPieceBytes, [&](std::size_t first, std::size_t last) {
      const std::size_t count = retried([&] {
        return ::pread(descriptor_, into + first, last - first, start + static_cast<off_t>(first));
      });
      const std::scoped_lock lock(mutex);
      if (first + count < last) unbroken = std::min(unbroken, first + count);
    });
    ::lseek(descriptor_, start + static_cast<off_t>(unbroken), SEEK_SET);
    return unbroken;
  }

  int descriptor_;
  std::uint64_t size_;
  Progress progress_;
  std::uint64_t done_ = 0;
};

class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(std::string bytes) : bytes_(std::move(bytes)) {}
  [[nodiscard]] std::uint64_t stored_bytes() const override { return done_; }

 private:
  std::size_t read_some(char* into, std::size_t size) override {
    const std::size_t count = bytes_.copy(into, size, done_);
    done_ += count;
    return count;
  }

  std::string bytes_;
  std::size_t done_ = 0;
};

}  // namespace

std::size_t ByteSource::fill(char* into, std::size_t size) {
  std::size_t filled = 0;
  while (filled < size && !ended_) {
    const std::size_t count = read_some(into + filled, size - filled);
    ended_ = count == 0;
    filled += count;
  }
  return filled;
}

std::size_t ByteSource::read(char* into, std::size_t size) {
  const std::size_t buffered = peeked_.copy(into, size);
  peeked_.erase(0, buffered);
  return buffered + fill(into + buffered, size - buffered);
}

std::string ByteSource::read_all() {
  constexpr std::size_t kChunkBytes = 1 << 16;
  while (!ended_) peek(peeked_.size() + kChunkBytes);
  return std::exchange(peeked_, {});
}

std::string_view ByteSource::peek(std::size_t size) {
  if (const std::size_t held = peeked_.size(); held < size) {
    peeked_.resize(size);
    peeked_.resize(held + fill(peeked_.data() + held, size - held));
  }
  return std::string_view(peeked_).substr(0, size);
}

std::int64_t ByteSource::seek(std::int64_t offset, int whence) {
  peeked_.clear();
  ended_ = false;
  return move_to(offset, whence);
}

bool ByteSource::skip_prefix(std::string_view prefix) {
  if (peek(prefix.size()) != prefix) return false;
  peeked_.erase(0, prefix.size());
  return true;
}

std::unique_ptr<ByteSource> open_bytes(const std::string& path, Progress progress) {
  const int descriptor =
      path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    const std::string cause = std::generic_category().message(errno);
    throw InputError(fmt::format("{}: cannot read: {}", path, cause));
  }
  struct stat status{};
  ::fstat(descriptor, &status);
  const auto size = static_cast<std::uint64_t>(S_ISREG(status.st_mode) ? status.st_size : 0);
  auto source = std::make_unique<FileSource>(descriptor, size, std::move(progress));
  if (S_ISDIR(status.st_mode)) {
    throw InputError(fmt::format("{}: cannot read: it is a folder", path));
  }
  return source;
}

std::unique_ptr<ByteSource> bytes_in_memory(std::string bytes) {
  return std::make_unique<MemorySource>(std::move(bytes));
}

}  // namespace bfs::io
