#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "bfs/graph_file.hpp"
#include "gpu/context.hpp"
#include "io/output_file.hpp"

namespace bfs::app {

using Json = nlohmann::ordered_json;

/// Starts a document with its kind and the version of its layout.
Json json_document(const char* kind);

Json graph_json(const std::string& path, const GraphFile& file);

/// The CPU, and the GPU or null.
Json hardware_json(const std::optional<cuda::Context>& context);

/// Opens a benchmark's --json file, if one was named, before the time is spent.
void open_json_file(std::optional<OutputFile>& file, const std::string& path,
                    const std::vector<std::string>& inputs);

void print_json(const Json& document);
void write_json(OutputFile& file, const Json& document);

}  // namespace bfs::app
