#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace bfs::test {

std::string read_file(const std::filesystem::path& path);

/// A fresh folder that goes away with the object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string path(const std::string& name = "") const { return folder_ / name; }
  [[nodiscard]] std::string read(const std::string& name) const { return read_file(path(name)); }

  /// Returns the path.
  // NOLINTNEXTLINE(modernize-use-nodiscard): callers often have no use for the path
  std::string write(const std::string& name, std::string_view contents) const;

  /// Sorted, hidden files included.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  std::filesystem::path folder_;
};

std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// ASCII as UTF-16, without a byte-order mark.
std::string utf16(std::string_view ascii, bool little_endian);

}  // namespace bfs::test
