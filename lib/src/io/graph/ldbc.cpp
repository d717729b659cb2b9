// LDBC Graphalytics keeps a graph in three files: NAME.e, NAME.v and NAME.properties.

#include <filesystem>

#include "io/graph/formats.hpp"

namespace bfs::io {

LdbcFiles find_ldbc_files(const std::string& path) {
  LdbcFiles files;
  if (plain_ending(path) != ".e") return files;
  const std::string stem = path.substr(0, lowercase(path).rfind(".e"));
  std::error_code ignored;
  if (std::filesystem::is_regular_file(stem + ".v", ignored)) files.vertices = stem + ".v";
  if (!std::filesystem::is_regular_file(stem + ".properties", ignored)) return files;
  TextScanner properties(stem + ".properties");
  for (std::string_view line; properties.next_line(line);) {
    std::string setting = lowercase(line);
    std::erase_if(setting, [](char c) { return c == ' ' || c == '\t'; });
    if (setting.starts_with('#')) continue;
    if (setting.ends_with(".directed=false")) files.directed = false;
    if (setting.ends_with(".directed=true")) files.directed = true;
  }
  return files;
}

}  // namespace bfs::io
