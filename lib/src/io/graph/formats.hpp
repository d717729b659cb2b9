// A reader, and a test of a file's first lines, for each format.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "graph/validate.hpp"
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

inline constexpr std::size_t kSerializedHeaderBytes = 17;

/// The reader and the check throw ReadError.
bool has_serialized_header(ByteSource& bytes);
GraphFile read_serialized(ByteSource& bytes);
void require_transposes(const RowsCheck& forward, const RowsCheck& backward, bool directed);
void write_serialized_header(OutputFile& file, NodeId nodes, EdgeCount arcs, bool directed);
void write_serialized(OutputFile& file, const Graph& graph);

/// Does what ReadOptions::largest_component asks for.
void keep_largest_component(GraphFile& file);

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
