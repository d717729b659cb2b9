// A reader, and a test of a file's first lines, for each format.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph_part.hpp"
#include "io/graph/file_names.hpp"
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

/// read_graph(). Among several ranks it must be a plain .sg file, and each gets its own rows.
GraphFile read_graph_part(const std::string& path, const ReadOptions& options, const Peers& peers);

/// Throws ReadError for a format that is known but not read, and says the way in.
void refuse_foreign_format(std::string_view path, ByteSource& bytes);
void refuse_foreign_archive(const std::vector<std::string>& members);

/// By content, and then by name.
GraphFormat detect_text_format(TextScanner& scanner, GraphFormat named);

}  // namespace bfs::io
