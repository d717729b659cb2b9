// A reader, and a test of a file's first lines, for each format.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph_part.hpp"
#include "io/graph/text_graph.hpp"
#include "io/output_file.hpp"

namespace bfs::io {

bool has_matrix_market_banner(std::string_view sample);
TextGraph read_matrix_market(TextScanner& scanner);
void write_matrix_market(OutputFile& file, const Graph& graph);

bool has_dimacs_problem_line(std::string_view sample);
TextGraph read_dimacs(TextScanner& scanner);

/// METIS has no signature, so all that can be said is how well the numbers fit it.
enum class MetisFit : std::uint8_t { no, possible, likely };
MetisFit metis_fit(std::string_view sample, bool is_whole_file);
TextGraph read_metis(TextScanner& scanner);

void write_edge_list(OutputFile& file, const Graph& graph, const NodeLabels& labels,
                     char delimiter);

bool has_serialized_header(ByteSource& bytes);

/// Its graph is this rank's rows. Throws ReadError.
GraphFile read_serialized(ByteSource& bytes, const Peers& peers);

/// All parts go to the leader's file.
void write_serialized(OutputFile& file, const GraphPart& part);

/// read_graph() for ranks, each of which gets its own rows of a plain .sg file, and all labels.
GraphFile read_graph_part(const std::string& path, const ReadOptions& options, const Peers& peers);

/// The name's ending in lower case, that of a compression aside.
std::string plain_ending(std::string_view path);

/// Throws ReadError for a format that is known but not read, and says the way in.
void refuse_foreign_format(std::string_view path, ByteSource& bytes);
void refuse_foreign_archive(const std::vector<std::string>& members);

/// The name of such a format, or null.
const char* foreign_format_of_name(std::string_view path);

/// Throws OutputError if an output of `contents`, such as "CSV", is named as such a format.
void require_fitting_name(const std::string& path, std::string_view contents);

/// The format that a name's ending stands for; GraphFormat::automatic if none.
GraphFormat format_of_name(std::string_view path);

/// By content, and then by name.
GraphFormat detect_text_format(TextScanner& scanner, GraphFormat named);

}  // namespace bfs::io
