#include "io/graph/side_files.hpp"

#include <filesystem>

#include "io/compressor.hpp"
#include "io/graph/formats.hpp"

namespace bfs::io {
namespace {

std::optional<bool> stated_direction(TextScanner properties) {
  std::optional<bool> directed;
  for (std::string_view line; properties.next_line(line);) {
    std::string setting = lowercase(line);
    std::erase_if(setting, [](char c) { return c == ' ' || c == '\t'; });
    if (setting.starts_with('#')) continue;
    if (setting.ends_with(".directed=false")) directed = false;
    if (setting.ends_with(".directed=true")) directed = true;
  }
  return directed;
}

}  // namespace

bool is_side_file(const std::string& name) {
  const std::string ending = plain_ending(name);
  return ending == ".ids" || ending == ".v" || ending == ".properties";
}

void SideFiles::keep(const std::string& name, ByteSource& bytes) { kept_[name] = bytes.read_all(); }

std::unique_ptr<ByteSource> SideFiles::open(const std::string& name) {
  if (auto kept = kept_.extract(name)) return bytes_in_memory(std::move(kept.mapped()));
  std::error_code ignored;
  return std::filesystem::is_regular_file(name, ignored) ? open_bytes(name) : nullptr;
}

std::optional<IdsFile> SideFiles::ids_of(const std::string& graph, const std::string& path) {
  for (const std::string& name : {graph + ".ids", without_compression(graph) + ".ids"}) {
    if (kept_.contains(name) && starts_like_ids(kept_[name]))
      return read_ids_file(name, open(name));
  }
  const std::optional<std::string> name = find_ids_path(path);
  return name ? std::optional(read_ids_file(*name, open_bytes(*name))) : std::nullopt;
}

LdbcFiles SideFiles::ldbc_files_of(const std::string& graph) {
  LdbcFiles files;
  if (plain_ending(graph) != ".e") return files;
  const std::string plain = without_compression(graph);
  const std::string stem = plain.substr(0, plain.size() - 2);
  for (const std::string& name : {stem + ".v" + graph.substr(plain.size()), stem + ".v"}) {
    if (auto bytes = files.vertices ? nullptr : open(name))
      files.vertices = std::make_unique<TextScanner>(name, decompressed(std::move(bytes)));
  }
  if (auto bytes = open(stem + ".properties"))
    files.directed = stated_direction({stem + ".properties", std::move(bytes)});
  return files;
}

}  // namespace bfs::io
