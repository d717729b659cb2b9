#include "grade/copy_plan.hpp"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <fstream>
#include <iterator>
#include <set>

#include "grade/result_names.hpp"

namespace bfs::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostEntries = 4000;
constexpr std::size_t kMostFromFolder = 1000;
constexpr std::uintmax_t kSmallBytes = 64 << 10;  // such files are bounded by their number alone
constexpr std::uintmax_t kNamedBytes = 1 << 30;
constexpr std::uintmax_t kNearbyBytes = 128 << 20;

/// A program, script or folder may be called next_level too, but it does not start with a number.
bool is_old_result(const fs::path& file) {
  if (!is_named(file, kOutputsWord) && !is_named(file, kNextLevelWord)) return false;
  const auto first = static_cast<char>(std::ifstream(file).peek());
  return is_digit(first) || first == '-';
}

/// Reading what these hold can block, or never end.
bool is_kernel_folder(const fs::path& folder) {
  return folder == "/proc" || folder == "/sys" || folder == "/dev";
}

/// Whatever could be a path in a command line or a script. A path with a space is one if it is
/// the whole text, or quoted.
std::set<std::string> possible_paths(const std::string& text) {
  std::set<std::string> words{text};
  for (const char* separators : {"\"'\n", " \t\r\n\"'`;|&<>(){}=,:"}) {
    for (std::size_t start = 0; start < text.size();) {
      const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
      words.insert(text.substr(start, end - start));
      start = end + 1;
    }
  }
  return words;
}

/// Empty unless the file is a short text.
std::string script_text(const fs::path& path) {
  if (std::error_code error; fs::file_size(path, error) > kSmallBytes || error) return "";
  std::ifstream file(path, std::ios::binary);
  std::string text(std::istreambuf_iterator<char>(file), {});
  return text.find('\0') == std::string::npos ? text : "";
}

class CopyPlanner {
 public:
  explicit CopyPlanner(const std::vector<std::string>& command) {
    add(here_);
    for (const std::string& word : command) texts_.emplace_back(word, here_);
    for (; !texts_.empty(); texts_.pop_front()) {
      for (const std::string& word : possible_paths(texts_.front().first))
        add_mentioned(word, texts_.front().second);
    }
    folders_.push_back(here_);
    room_ = kNearbyBytes;
    while (!folders_.empty() || !hidden_folders_.empty()) {
      std::deque<fs::path>& queue = folders_.empty() ? hidden_folders_ : folders_;
      add_contents(queue.front());
      queue.pop_front();
    }
  }

  CopyPlan plan;

 private:
  /// Adds a path with the folders and links on the way to it. Returns where it leads, or nothing
  /// if that is not to be copied.
  fs::path add(const fs::path& path) {
    fs::path at = "/";
    for (const fs::path& part : path.relative_path()) {
      if (part.empty() || part == ".") continue;
      at = part == ".." ? at.parent_path() : add_entry(at / part);
      if (at.empty()) break;
    }
    return at;
  }

  /// The same for a path whose folder has been added.
  fs::path add_entry(const fs::path& path) {
    std::error_code error;
    if (!fs::is_symlink(path, error)) return add_real(path) ? path : "";
    fs::path target;
    for (const fs::path& part : fs::canonical(path, error)) {
      target /= part;
      if (!add_real(target)) return {};
    }
    if (!error) plan.entries[path] = fs::file_type::symlink;
    return target;
  }

  bool add_real(const fs::path& path) {
    if (plan.entries.contains(path)) return true;
    std::error_code error;
    const fs::file_type type = fs::symlink_status(path, error).type();
    const bool is_taken = type == fs::file_type::regular
                              ? !is_old_result(path) && take_room(path)
                              : type == fs::file_type::directory && !is_kernel_folder(path);
    if (is_taken) plan.entries[path] = type;
    return is_taken;
  }

  bool take_room(const fs::path& file) {
    std::error_code unreadable;
    const std::uintmax_t size = fs::file_size(file, unreadable);
    if (size <= kSmallBytes) return true;
    const bool fits = size <= room_;
    if (fits) room_ -= size;
    if (!fits) plan.left_out.push_back(file);
    return fits;
  }

  /// `folder` holds the script that has the word. A leading slash may follow $(dirname $0), and a
  /// bare name may be that of a Python module.
  void add_mentioned(const std::string& word, const fs::path& folder) {
    const std::string name = fs::path(word).relative_path();
    if (name.empty()) return;
    for (const fs::path& path : {here_ / name, folder / name, folder / (name + ".py")}) {
      std::error_code error;
      if (plan.entries.size() >= kMostEntries || !fs::exists(path, error)) continue;
      const fs::path real = add(path);
      if (real.empty() || !mentioned_.insert(real).second) continue;
      if (fs::is_directory(real, error)) {
        folders_.push_back(real);
      } else {
        texts_.emplace_back(script_text(real), real.parent_path());
        folders_.insert(folders_.end(), {add(path.parent_path()), real.parent_path()});
      }
    }
  }

  void add_contents(const fs::path& folder) {
    if (!listed_.insert(folder).second) return;
    if (plan.entries.size() >= kMostEntries) {
      plan.left_out.push_back(folder);
      return;
    }
    // Folders go first, so that a program finds the one that it writes to.
    std::set<std::pair<bool, std::string>> contents;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error))
      contents.emplace(!entry.is_directory(error), entry.path().filename());
    std::size_t taken = 0;
    for (const auto& [is_file, name] : contents) {
      if (++taken > kMostFromFolder) {
        plan.left_out.push_back(folder / name);
        return;
      }
      const fs::path real = add_entry(folder / name);
      if (!is_file && !real.empty() && name != ".git")
        (name.starts_with('.') ? hidden_folders_ : folders_).push_back(real);
    }
  }

  fs::path here_ = fs::current_path();
  std::uintmax_t room_ = kNamedBytes;
  std::deque<std::pair<std::string, fs::path>> texts_;  // to be searched, each with its folder
  std::deque<fs::path> folders_;                        // to be listed
  std::deque<fs::path> hidden_folders_;
  std::set<fs::path> mentioned_;
  std::set<fs::path> listed_;
};

}  // namespace

CopyPlan plan_copies(const std::vector<std::string>& command) { return CopyPlanner(command).plan; }

}  // namespace bfs::app
