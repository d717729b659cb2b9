#include "io/graph/file_names.hpp"

#include <array>
#include <filesystem>
#include <map>

#include "io/compressor.hpp"
#include "io/fields.hpp"
#include "io/graph/ids_file.hpp"

namespace bfs::io {

const char* format_name(GraphFormat format) {
  constexpr std::array kNames{"edge list", "edge list", "Matrix Market",
                              "DIMACS",    "METIS",     "GAP .sg"};
  return kNames.at(static_cast<std::size_t>(format));
}

std::string plain_ending(std::string_view path) {
  return std::filesystem::path(lowercase(without_compression(path))).extension();
}

GraphFormat format_of_name(std::string_view path) {
  static const std::map<std::string, GraphFormat> kEndings{
      {".mtx", GraphFormat::matrix_market}, {".mm", GraphFormat::matrix_market},
      {".gr", GraphFormat::dimacs},         {".dimacs", GraphFormat::dimacs},
      {".graph", GraphFormat::metis},       {".metis", GraphFormat::metis},
      {".sg", GraphFormat::serialized},     {".el", GraphFormat::edge_list},
      {".wel", GraphFormat::edge_list},     {".e", GraphFormat::edge_list},
      {".edges", GraphFormat::edge_list},   {".edgelist", GraphFormat::edge_list},
      {".csv", GraphFormat::edge_list},     {".tsv", GraphFormat::edge_list},
      {".konect", GraphFormat::edge_list}};
  const auto found = kEndings.find(plain_ending(path));
  return found == kEndings.end() ? GraphFormat::automatic : found->second;
}

std::vector<std::string> files_behind(const std::string& input) {
  if (input == "-") return {"/dev/stdin"};
  const std::optional<std::string> ids = find_ids_path(input);
  return ids ? std::vector{input, *ids} : std::vector{input};
}

}  // namespace bfs::io
