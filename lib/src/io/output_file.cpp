#include "io/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <utility>

#include "bfs/error.hpp"

namespace bfs {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kNewFileMode = 0666;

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
      const fs::path name = spare_name("new");
      descriptor_ = ::open(name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kNewFileMode);
      if (descriptor_ >= 0) scratch_ = name;
    }
    if (struct stat old{}; descriptor_ >= 0 && ::stat(target_.c_str(), &old) == 0) {
      ::fchmod(descriptor_, old.st_mode & ACCESSPERMS);
    }
  }
  if (descriptor_ < 0) fail(errno);
}

void OutputFile::write(std::string_view bytes) {
  if (descriptor_ < 0) open();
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
  if (!is_stream() && scratch_.empty()) {
    const fs::path name = spare_name("new");
    const std::string unnamed = fmt::format("/proc/self/fd/{}", descriptor_);
    if (::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0) {
      fail(errno);
    }
    scratch_ = name;
  }
  if (::close(std::exchange(descriptor_, -1)) != 0) fail(errno);
  finished_ = true;
}

void OutputFile::commit() {
  finish();
  if (is_stream()) return;
  if (::rename(scratch_.c_str(), target_.c_str()) != 0) fail(errno);
  scratch_.clear();
}

void OutputFile::commit_together(std::span<OutputFile* const> files) {
  struct Replaced {
    fs::path target;
    fs::path old_contents;  // empty if the file is new
  };
  std::vector<Replaced> replaced;
  std::error_code ignored;
  try {
    for (OutputFile* file : files) file->finish();
    for (OutputFile* file : files) {
      if (file->is_stream()) continue;
      if (fs::is_directory(file->target_, ignored)) file->fail(EISDIR);
      fs::path old_contents = file->spare_name("old");
      if (::rename(file->target_.c_str(), old_contents.c_str()) != 0) {
        if (errno != ENOENT) file->fail(errno);
        old_contents.clear();
      }
      replaced.push_back({file->target_, old_contents});
      file->commit();
    }
  } catch (const OutputError&) {
    for (const auto& [target, old_contents] : replaced) {
      if (old_contents.empty()) {
        fs::remove(target, ignored);
      } else {
        fs::rename(old_contents, target, ignored);
      }
    }
    throw;
  }
  for (const Replaced& file : replaced) fs::remove(file.old_contents, ignored);
}

fs::path OutputFile::spare_name(std::string_view purpose) const {
  std::random_device random;
  return target_.parent_path() / fmt::format(".bfs-{}-{:08x}{:08x}", purpose, random(), random());
}

void OutputFile::fail(int error) const {
  throw OutputError(
      fmt::format("{}: cannot write: {}", path_, std::generic_category().message(error)));
}

}  // namespace bfs
