// Files that hold a graph in a form that is not read here, or only point to one.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "bfs/error.hpp"
#include "io/graph/formats.hpp"

namespace bfs::io {
namespace {

struct ForeignFormat {
  const char* name;
  const char* ending;
  const char* way_in;
  std::array<std::string_view, 6> starts;  // as squeezed_start() has them
  std::string_view holds{};
  std::string_view member{};  // if it is a zip archive: how the name of one of its files ends
};

constexpr const char* kByNetworkx = "in Python, load it with NetworkX and pass it to bfs.Graph";
constexpr const char* kByPandas =
    "in Python, load it with pandas and pass two columns to bfs.Graph.from_edges";
constexpr const char* kByNumpy =
    "in Python, load it with NumPy or SciPy and pass it to bfs.Graph.from_edges or bfs.Graph";

constexpr ForeignFormat kForeignFormats[] = {
    {"GraphML", ".graphml", kByNetworkx, {"<"}, "<graphml"},
    {"GEXF", ".gexf", kByNetworkx, {"<"}, "<gexf"},
    {"GML", ".gml", kByNetworkx, {"graph[", "creator\"", "version"}, "graph["},
    {"DOT", ".dot", kByNetworkx, {"graph", "digraph", "strictgraph", "strictdigraph"}, "{"},
    {"Pajek", ".net", kByNetworkx, {"*vertices", "*network"}},
    {"Parquet", ".parquet", kByPandas, {"par1\x15"}},
    {"NumPy", ".npy", kByNumpy, {"\x93numpy"}},
    {"NumPy", ".npz", kByNumpy, {}, "", ".npy"},
    {"Excel", ".xlsx", "save the sheet as CSV", {}, "", "xl/workbook.xml"},
    {"GAP's weighted .wsg", ".wsg", "write an .sg with GAP's converter", {}},
    {"TGF", ".tgf", "keep only the rows below its # line, under another name", {}},
    {"JSON", ".json", kByPandas, {"{\"", "[[", "[{", "[\""}},
    {"HTML or XML",
     ".html",
     "if it was downloaded, get the raw file",
     {"<?xml", "<!doctype", "<html"}},
    {"a Git LFS pointer", "/", "get the data with git lfs pull", {"versionhttps://git-lfs"}}};

/// The first bytes in lower case, without comments, white space or NetworkX's edge attributes.
std::string squeezed_start(ByteSource& bytes) {
  constexpr std::size_t kSignatureBytes = 1024;
  std::string_view text = bytes.peek(kSignatureBytes);
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::string squeezed;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (line.starts_with('#') || line.starts_with('%') || line.starts_with("//")) continue;
    squeezed += line.substr(0, std::min(line.find(" {'"), line.find(" {}")));
  }
  std::erase_if(squeezed, [](char c) { return c == ' ' || c == '\t'; });
  return lowercase(squeezed);
}

[[noreturn]] void refuse_as(const ForeignFormat& format) {
  throw ReadError(
      fmt::format("this is {}, which bfs does not read; {}", format.name, format.way_in));
}

}  // namespace

const char* foreign_format_of_name(std::string_view path) {
  const std::string ending = plain_ending(path);
  if (ending == ".png") return "a picture";
  if (ending == ".zip" || ending == ".tar" || ending == ".tgz" || ending == ".7z")
    return "an archive";
  const auto* const found = std::ranges::find(kForeignFormats, ending, &ForeignFormat::ending);
  return found == std::end(kForeignFormats) ? nullptr : found->name;
}

void require_fitting_name(const std::string& path, std::string_view contents) {
  const char* const format = foreign_format_of_name(path);
  if (format == nullptr || format == contents) return;
  throw OutputError(fmt::format("{}: cannot write {}; this output is {}", path, format, contents));
}

void refuse_foreign_format(std::string_view path, ByteSource& bytes) {
  const std::string start = squeezed_start(bytes);
  const auto is_start = [&](std::string_view mark) {
    return !mark.empty() && start.starts_with(mark);
  };
  for (const ForeignFormat& format : kForeignFormats) {
    if (!format.member.empty()) continue;
    const bool is_it = format.starts[0].empty() ? plain_ending(path) == format.ending
                                                : std::ranges::any_of(format.starts, is_start) &&
                                                      start.find(format.holds) != std::string::npos;
    if (is_it) refuse_as(format);
  }
}

void refuse_foreign_archive(const std::vector<std::string>& members) {
  for (const ForeignFormat& format : kForeignFormats) {
    for (const std::string& member : members) {
      if (!format.member.empty() && member.ends_with(format.member)) refuse_as(format);
    }
  }
}

}  // namespace bfs::io
