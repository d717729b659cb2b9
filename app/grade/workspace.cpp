#include "grade/workspace.hpp"

#include <sys/stat.h>

namespace bfs::app {

namespace fs = std::filesystem;

Workspace::Workspace(const std::vector<std::string>& command)
    : plan_(plan_copies(command)), top_(root()) {
  constexpr int kSpareLevels = 16;  // for a path that has more .. than the current folder has parts
  for (int level = 0; level < kSpareLevels; ++level) top_ /= "_";
  current_ = copy_of(fs::current_path());
}

Workspace::~Workspace() {
  try {
    static_cast<void>(changes());    // opens the folders that a program has locked
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): remove what can be removed
  }
}

void Workspace::reset() {
  for (const fs::path& changed : changes()) {
    if (std::error_code gone; fs::exists(fs::symlink_status(changed, gone)))
      fs::remove_all(changed);
  }
  fs::create_directories(current_);
  for (fs::path folder = current_; folder != root(); folder = folder.parent_path())
    stamps_[folder] = stamp_of(folder);
  for (const auto& [original, type] : plan_.entries) {
    DeferredInterrupt::stop_if_interrupted();
    if (!fs::exists(fs::symlink_status(copy_of(original)))) copy(original, type);
  }
}

std::vector<fs::path> Workspace::written_files() const {
  std::vector<fs::path> files = changes();
  std::erase_if(
      files, [](const fs::path& file) { return !fs::is_regular_file(fs::symlink_status(file)); });
  return files;
}

/// A folder's times and size follow what it holds, which is looked at anyway.
Workspace::Stamp Workspace::stamp_of(const fs::path& path) {
  struct stat status{};
  lstat(path.c_str(), &status);
  if (S_ISDIR(status.st_mode)) return {status.st_mode};
  return {status.st_mode, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
          status.st_ctim.tv_nsec};
}

fs::path Workspace::copy_of(const fs::path& original) const {
  return original == "/" ? top_ : top_ / original.relative_path();
}

std::vector<fs::path> Workspace::changes() const {
  std::vector<fs::path> changed;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root())) {
    const auto known = stamps_.find(entry.path());
    if (known != stamps_.end() && known->second == stamp_of(entry)) continue;
    changed.push_back(entry);
    if (!entry.is_symlink() && entry.is_directory())
      fs::permissions(entry, fs::perms::owner_all, fs::perm_options::add);
  }
  return changed;
}

void Workspace::copy(const fs::path& original, fs::file_type type) {
  const fs::path place = copy_of(original);
  try {
    if (type == fs::file_type::directory) {
      fs::create_directory(place);
    } else if (type == fs::file_type::symlink) {
      fs::create_symlink(copy_of(fs::canonical(original)), place);
    } else {
      fs::copy_file(original, place);
      fs::permissions(place, fs::status(original).permissions() & fs::perms::all);
      // With the old time, even a write within the clock's present tick shows as a change.
      fs::last_write_time(place, fs::last_write_time(original));
    }
    stamps_[place] = stamp_of(place);
  } catch (const fs::filesystem_error& error) {
    // The program could not have read such a file in its own place either.
    if (error.code() != std::errc::permission_denied &&
        error.code() != std::errc::no_such_file_or_directory)
      throw;
  }
}

}  // namespace bfs::app
