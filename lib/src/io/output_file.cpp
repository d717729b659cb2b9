#include "io/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <fstream>
#include <random>
#include <utility>

#include "bfs/error.hpp"

namespace bfs {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kNewFileMode = 0666;

// For a signal handler, which may not lock or allocate.
std::array<std::atomic<const char*>, 8> scratch_names{};

bool same_inode(const struct stat& a, const struct stat& b) {
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

int standard_stream_for(const struct stat& file) {
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    if (struct stat stream{}; ::fstat(descriptor, &stream) == 0 && same_inode(file, stream)) {
      return descriptor;
    }
  }
  return -1;
}

/// Where writing to `path` lands, also through a link whose target does not exist yet.
fs::path resolve(fs::path path) {
  constexpr int kMaxLinks = 40;
  std::error_code ignored;
  path = fs::absolute(path, ignored);
  for (int links = 0; links < kMaxLinks && fs::is_symlink(path, ignored); ++links) {
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  const fs::path folder = fs::canonical(path.parent_path(), ignored);
  return folder.empty() ? path : folder / path.filename();
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  if (path_.empty()) throw OutputError("an output path is empty");
  if (path_ == "-") {
    inherited_ = STDOUT_FILENO;
    return;
  }
  if (struct stat status{}; ::stat(path_.c_str(), &status) == 0) {
    if (S_ISDIR(status.st_mode)) fail(EISDIR);
    if (path_ != "/dev/null") inherited_ = standard_stream_for(status);
    if (inherited_ >= 0) return;
    if (::access(path_.c_str(), W_OK) != 0) fail(errno);
    if (!S_ISREG(status.st_mode)) return;
  } else if (errno != ENOENT) {
    fail(errno);
  }
  target_ = resolve(path_);
  if (::access(target_.parent_path().c_str(), W_OK | X_OK) != 0) fail(errno);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!scratch_.empty()) ::unlink(scratch_.c_str());
  set_scratch({});
}

void OutputFile::require_distinct_from(const std::vector<std::string>& paths,
                                       std::string_view role) const {
  struct stat own{};
  const bool exists =
      (inherited_ >= 0 ? ::fstat(inherited_, &own) : ::stat(path_.c_str(), &own)) == 0;
  if (exists && !S_ISREG(own.st_mode)) return;
  for (const std::string& path : paths) {
    struct stat other{};
    const bool same = exists ? ::stat(path.c_str(), &other) == 0 && same_inode(own, other)
                             : resolve(path) == target_;
    if (same) {
      throw OutputError(fmt::format("{}: cannot write: it is also {} ({})", path_, role, path));
    }
  }
}

void OutputFile::open() {
  if (inherited_ >= 0) {
    descriptor_ = ::dup(inherited_);
  } else if (is_stream()) {
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    // A file with no name leaves nothing behind if the process is killed. Naming it needs /proc.
    if (::access("/proc/self/fd", F_OK) == 0) {
      descriptor_ =
          ::open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kNewFileMode);
    }
    if (descriptor_ < 0) {
      set_scratch(spare_name());
      descriptor_ = ::open(scratch_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kNewFileMode);
    }
    if (struct stat old{}; descriptor_ >= 0 && ::stat(target_.c_str(), &old) == 0) {
      ::fchmod(descriptor_, old.st_mode & ACCESSPERMS);
    }
  }
  if (descriptor_ < 0) fail(errno);
  if (is_compressed())
    compressor_.emplace(path_, [this](std::string_view bytes) { write_as_is(bytes); });
}

void OutputFile::write(std::string_view bytes) {
  if (descriptor_ < 0) open();
  if (compressor_) {
    compressor_->write(bytes);
  } else {
    write_as_is(bytes);
  }
}

void OutputFile::write_as_is(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail(errno);
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

std::uint64_t OutputFile::reserve(std::size_t size) {
  if (descriptor_ < 0) open();
  const off_t end = ::lseek(descriptor_, static_cast<off_t>(size), SEEK_CUR);
  if (end < 0) fail(errno);
  return static_cast<std::uint64_t>(end) - size;
}

void OutputFile::write_at(std::uint64_t place, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        ::pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(place + done));
    if (count < 0 && errno != EINTR) fail(errno);
    if (count > 0) done += static_cast<std::size_t>(count);
  }
}

void OutputFile::finish() {
  if (finished_) return;
  if (descriptor_ < 0) open();
  if (compressor_) compressor_->finish();
  if (!is_stream() && scratch_.empty()) {
    set_scratch(spare_name());
    const std::string unnamed = fmt::format("/proc/self/fd/{}", descriptor_);
    if (::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, scratch_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
      fail(errno);
    }
  }
  if (::close(std::exchange(descriptor_, -1)) != 0) fail(errno);
  finished_ = true;
}

void OutputFile::commit() {
  finish();
  if (is_stream()) return;
  if (::rename(scratch_.c_str(), target_.c_str()) != 0) fail(errno);
  set_scratch({});
}

void OutputFile::commit_together(std::span<OutputFile* const> files) {
  // The old contents are held open and have no name, so a kill leaves no hidden copy of them.
  std::vector<std::pair<fs::path, std::ifstream>> replaced;
  std::error_code ignored;
  try {
    for (OutputFile* file : files) {
      if (fs::is_directory(file->target_, ignored)) file->fail(EISDIR);
      file->finish();
    }
    for (OutputFile* file : files) {
      if (file->is_stream()) continue;
      std::ifstream old_contents(file->target_, std::ios::binary);
      file->commit();
      replaced.emplace_back(file->target_, std::move(old_contents));
    }
  } catch (const OutputError&) {
    for (auto& [target, old_contents] : replaced) {
      if (old_contents.is_open()) {
        std::ofstream(target, std::ios::binary) << old_contents.rdbuf();
      } else {
        fs::remove(target, ignored);
      }
    }
    throw;
  }
}

void OutputFile::remove_unfinished() noexcept {
  for (const std::atomic<const char*>& name : scratch_names) {
    if (const char* const path = name.load(); path != nullptr) ::unlink(path);
  }
}

void OutputFile::set_scratch(fs::path name) {
  const auto replace = [](const char* old_name, const char* new_name) {
    return std::ranges::any_of(scratch_names, [&](std::atomic<const char*>& slot) {
      const char* expected = old_name;
      return slot.compare_exchange_strong(expected, new_name);
    });
  };
  replace(scratch_.c_str(), nullptr);
  scratch_ = std::move(name);
  if (!scratch_.empty()) replace(nullptr, scratch_.c_str());
}

fs::path OutputFile::spare_name() const {
  std::random_device random;
  return target_.parent_path() / fmt::format(".bfs-new-{:08x}{:08x}", random(), random());
}

void OutputFile::fail(int error) const {
  throw OutputError(
      fmt::format("{}: cannot write: {}", path_, std::generic_category().message(error)));
}

}  // namespace bfs
