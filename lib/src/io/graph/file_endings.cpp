// What the ending of a file's name says of its format.

#include <filesystem>
#include <map>

#include "io/compressor.hpp"
#include "io/graph/formats.hpp"

namespace bfs::io {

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

}  // namespace bfs::io
