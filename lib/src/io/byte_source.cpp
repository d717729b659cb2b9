#include "io/byte_source.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "bfs/error.hpp"

namespace bfs::io {
namespace {

class FileSource final : public ByteSource {
 public:
  explicit FileSource(int descriptor) : descriptor_(descriptor) {}
  ~FileSource() override { ::close(descriptor_); }

 private:
  std::size_t read_some(char* into, std::size_t size) override {
    while (true) {
      const ssize_t count = ::read(descriptor_, into, size);
      if (count >= 0) return static_cast<std::size_t>(count);
      if (errno != EINTR) throw ReadError(std::generic_category().message(errno));
    }
  }

  int descriptor_;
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

std::string_view ByteSource::peek(std::size_t size) {
  if (const std::size_t held = peeked_.size(); held < size) {
    peeked_.resize(size);
    peeked_.resize(held + fill(peeked_.data() + held, size - held));
  }
  return std::string_view(peeked_).substr(0, size);
}

bool ByteSource::skip_prefix(std::string_view prefix) {
  if (peek(prefix.size()) != prefix) return false;
  peeked_.erase(0, prefix.size());
  return true;
}

std::unique_ptr<ByteSource> open_bytes(const std::string& path) {
  const int descriptor =
      path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    const std::string cause = std::generic_category().message(errno);
    throw InputError(fmt::format("{}: cannot read: {}", path, cause));
  }
  auto source = std::make_unique<FileSource>(descriptor);
  if (struct stat status{}; ::fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
    throw InputError(fmt::format("{}: cannot read: it is a folder", path));
  }
  return source;
}

}  // namespace bfs::io
