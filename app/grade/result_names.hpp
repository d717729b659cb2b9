// Recognizes result files by the names that people give them, such as nodeOutput.raw,
// node_output.txt and sol_nextLevelNodes.raw.

#pragma once

#include <filesystem>
#include <string>

#include "io/fields.hpp"

namespace bfs::app {

inline constexpr const char* kOutputsWord = "nodeoutput";
inline constexpr const char* kNextLevelWord = "nextlevel";

inline bool is_named(const std::filesystem::path& file, const char* word) {
  std::string name = io::lowercase(file.filename().string());
  std::erase_if(name, [](char c) { return c == '_' || c == '-'; });
  return name.find(word) != std::string::npos;
}

}  // namespace bfs::app
