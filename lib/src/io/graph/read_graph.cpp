// From a path to a Graph: unpack, detect the format, parse, and build the rows.

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <variant>

#include "bfs/error.hpp"
#include "bfs/subgraph.hpp"
#include "graph/csr.hpp"
#include "io/archive.hpp"
#include "io/graph/archive_members.hpp"
#include "io/graph/edge_list.hpp"
#include "io/graph/formats.hpp"

namespace bfs {
namespace io {
namespace {

void make_undirected(GraphFile& file, bool count_repeats, const Peers& peers = Peers::alone()) {
  const EdgeCount arcs = peers.sum(file.graph.arc_count());
  file.graph = file.graph.undirected();
  if (count_repeats) file.repeats_dropped += arcs - peers.sum(file.graph.arc_count()) / 2;
}

GraphFile build_rows(TextGraph text, GraphFormat format) {
  std::vector<std::span<const Edge>> parts;
  parts.reserve(text.parts.size());
  for (const EdgePart& part : text.parts) parts.emplace_back(part.edges);
  Csr unsorted = group_by_source(text.labels.size(), parts);
  text.parts.clear();

  Dropped dropped;
  Graph graph = build_graph(std::move(unsorted), dropped);
  GraphFile file{.graph = std::move(graph),
                 .labels = text.labels,
                 .format = format,
                 .direction_reason = text.direction_reason,
                 .loops_dropped = dropped.loops - text.listed_nodes,
                 .repeats_dropped = dropped.repeats,
                 .warnings = text.warnings,
                 .columns = text.columns};
  if (text.review) text.review(file);
  const EdgeCount arcs = file.graph.arc_count();
  if (text.undirected) make_undirected(file, !text.lists_both_directions);
  if (text.lists_both_directions && file.graph.arc_count() != arcs) {
    throw ReadError(
        fmt::format("{} edges are listed at one end only; METIS lists each at both, and "
                    "counts a blank line as a node",
                    file.graph.arc_count() - arcs));
  }
  return file;
}

/// Any bytes could pass for an edge list of names, and the scanner only refuses zero bytes.
void refuse_binary(TextScanner& scanner) {
  std::uint64_t number = 1;
  for (std::string_view text = scanner.sample(); !text.empty(); ++number) {
    if (std::ranges::any_of(take_line(text), [](char c) { return c > 0 && c < '\t'; })) {
      scanner.fail_at(number, "a control character: this is binary data, not text");
    }
  }
}

bool is_table(const ReadOptions& options) {
  return !options.from_column.empty() || options.delimiter != 0;
}

/// An edge list cannot be finished before the files beside it are known.
using Contents = std::variant<GraphFile, EdgeList>;

Contents read_text(TextScanner& scanner, const ReadOptions& options) {
  if (scanner.sample().find_first_not_of(" \t\r\n") == std::string_view::npos &&
      scanner.sample_is_whole()) {
    scanner.fail("the file is empty");
  }
  refuse_binary(scanner);
  GraphFormat format = options.format;
  if (format == GraphFormat::automatic) {
    const bool is_signed =
        has_matrix_market_banner(scanner.sample()) || has_dimacs_problem_line(scanner.sample());
    format = is_table(options) && !is_signed
                 ? GraphFormat::edge_list
                 : detect_text_format(scanner, format_of_name(scanner.name()));
  }
  switch (format) {
    case GraphFormat::matrix_market:
      return build_rows(read_matrix_market(scanner), format);
    case GraphFormat::dimacs:
      return build_rows(read_dimacs(scanner), format);
    case GraphFormat::metis:
      return build_rows(read_metis(scanner), format);
    default:
      return EdgeList(scanner, options);
  }
}

Contents read_contents(const std::string& name, std::unique_ptr<ByteSource> bytes,
                       const ReadOptions& options, const Peers& peers) {
  const bool guesses = options.format == GraphFormat::automatic;
  if (guesses) refuse_foreign_format(name, *bytes);
  const bool is_cut_short =
      format_of_name(name) == GraphFormat::serialized && bytes->peek(1) <= "\x01";
  if (options.format == GraphFormat::serialized ||
      (guesses && (is_cut_short || has_serialized_header(*bytes)))) {
    return read_serialized(*bytes, peers);
  }
  TextScanner scanner(name, std::move(bytes));
  return read_text(scanner, options);
}

void keep_largest_component(GraphFile& file) {
  const std::vector<NodeId> kept = largest_component(file.graph);
  file.nodes_dropped = file.graph.node_count() - static_cast<NodeId>(kept.size());
  if (file.nodes_dropped == 0) return;
  file.graph = subgraph(file.graph, kept);
  file.labels = subgraph(file.labels, kept);
  const auto renumbered = [&](NodeId v) {
    const auto found = std::ranges::lower_bound(kept, v);
    return found != kept.end() && *found == v ? static_cast<NodeId>(found - kept.begin()) : kNoNode;
  };
  Edge& first = file.columns.first_edge;
  first = {renumbered(first.from), renumbered(first.to)};
}

class GraphReader {
 public:
  GraphReader(const std::string& path, const ReadOptions& options, const Peers& peers)
      : path_(path),
        options_(options),
        peers_(peers),
        input_(path == "-" ? "standard input" : path) {}

  GraphFile read() {
    try {
      std::unique_ptr<ByteSource> bytes = decompressed(open_bytes(path_, options_.progress));
      if (is_archive(*bytes)) return finish(read_archive(Archive(std::move(bytes))));
      if (!options_.member.empty()) throw ReadError("--member is for archives, and this is none");
      return finish(read_contents(input_, std::move(bytes), options_, peers_));
    } catch (const ReadError& error) {
      throw InputError(fmt::format("{}: {}", name_of(member_), error.what()));
    }
  }

 private:
  [[nodiscard]] std::string name_of(const std::string& member) const {
    return member.empty() ? input_ : input_ + '/' + printable(member);
  }

  /// Reads each member that is the likeliest so far. Its faults count only if it stays that.
  Contents read_archive(Archive archive) {
    MemberChoice choice(options_.member);
    std::string chosen;
    std::optional<Contents> contents;
    std::exception_ptr fault;
    while (const std::optional<std::string> member = archive.next_member()) {
      if (choice.prefers(*member)) {
        chosen = *member;
        contents.reset();
        try {
          contents =
              read_contents(name_of(chosen), decompressed(archive.open_member()), options_, peers_);
        } catch (const std::runtime_error&) {
          fault = std::current_exception();
        }
      } else if (is_side_file(*member)) {
        side_files_.keep(name_of(*member), *archive.open_member());
      }
    }
    choice.require_clear();
    member_ = chosen;
    if (!contents) std::rethrow_exception(fault);
    return std::move(*contents);
  }

  GraphFile finish(Contents contents) {
    const std::string name = name_of(member_);
    const std::optional<IdsFile> ids = side_files_.ids_of(name, input_);
    if (auto* const rows = std::get_if<EdgeList>(&contents)) {
      TextGraph text = std::move(*rows).into_graph(ids ? &ids->labels : nullptr,
                                                   side_files_.ldbc_files_of(name));
      contents = build_rows(std::move(text), GraphFormat::edge_list);
    }
    GraphFile file = std::get<GraphFile>(std::move(contents));
    file.member = member_;
    if (peers_.most(ids ? 1 : 0) != 0) {
      if (!ids) throw ReadError("only some ranks see its .ids file");
      const GraphPart part(file.graph, peers_);
      const EdgeCount arcs = part.size().arcs;
      ids->require_belongs_to(part.all_nodes(), arcs,
                              peers_.sum(fingerprint(part.rows.out(), part.first)));
      file.labels = ids->labels;
      file.ids_path = ids->path;
    }
    if (is_table(options_) && file.format != GraphFormat::edge_list) {
      throw ReadError(fmt::format("--columns and --delimiter are for edge lists, and this is {}",
                                  format_name(file.format)));
    }
    const GraphFormat named = format_of_name(name);
    if (options_.format == GraphFormat::automatic && !is_table(options_) &&
        named != GraphFormat::automatic && named != file.format) {
      file.warnings.push_back(fmt::format("it is named as {}, but was read as {}",
                                          format_name(named), format_name(file.format)));
    }
    if (options_.undirected && file.graph.directed()) {
      make_undirected(file, true, peers_);
      file.direction_reason = "as asked";
    }
    if (options_.largest_component) keep_largest_component(file);
    return file;
  }

  const std::string& path_;
  const ReadOptions& options_;
  const Peers& peers_;
  std::string input_;
  std::string member_;
  SideFiles side_files_;
};

}  // namespace

GraphFile read_graph_part(const std::string& path, const ReadOptions& options, const Peers& peers) {
  return GraphReader(path, options, peers).read();
}

}  // namespace io

GraphFile read_graph(const std::string& path, const ReadOptions& options) {
  return io::read_graph_part(path, options, Peers::alone());
}

}  // namespace bfs
