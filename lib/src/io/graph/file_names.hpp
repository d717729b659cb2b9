// The names of the formats, and what the name of a file says.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bfs/graph_file.hpp"

namespace bfs::io {

const char* format_name(GraphFormat format);

/// The name's ending in lower case, that of a compression aside.
std::string plain_ending(std::string_view path);

/// The format that a name's ending stands for; GraphFormat::automatic if none.
GraphFormat format_of_name(std::string_view path);

/// The name of a format that is known by this ending but not read, or null.
const char* foreign_format_of_name(std::string_view path);

/// Throws OutputError if an output of `contents`, such as "CSV", is named as such a format.
void require_fitting_name(const std::string& path, std::string_view contents);

/// What reading `input` opens, and so what no output may replace.
std::vector<std::string> files_behind(const std::string& input);

}  // namespace bfs::io
