// GAP's .sg, little-endian: a byte "directed", int64 arcs, int64 nodes, int64 offsets[nodes + 1],
// int32 neighbors[arcs], and for a directed graph the same two arrays of the in-edges.

#include <fmt/format.h>

#include "bfs/error.hpp"
#include "graph/csr.hpp"
#include "graph/validate.hpp"
#include "io/graph/formats.hpp"

namespace bfs::io {
namespace {

template <class T>
void read_array(ByteSource& bytes, std::span<T> into, const char* what) {
  if (bytes.read(reinterpret_cast<char*>(into.data()), into.size_bytes()) != into.size_bytes()) {
    throw ReadError(fmt::format("the .sg file is truncated: it ends within its {}", what));
  }
}

template <class T>
void write_array(OutputFile& file, std::span<T> values) {
  file.write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

/// Untouched pages cost nothing, so a false header takes no memory before the file runs out.
Csr read_csr(ByteSource& bytes, std::uint64_t nodes, std::uint64_t arcs, RowsCheck& check) {
  Csr csr{Buffer<EdgeCount>(nodes + 1), Buffer<NodeId>(arcs)};
  read_array(bytes, std::span(csr.offsets), "offsets");
  read_array(bytes, std::span(csr.neighbors), "neighbors");
  try {
    check = validate_rows(csr.offsets, csr.neighbors);
  } catch (const InputError& error) {
    throw ReadError(std::string("the .sg file is damaged: ") + error.what());
  }
  return csr;
}

Graph read_serialized_graph(ByteSource& bytes, Dropped& dropped) {
  std::uint8_t directed = 0;
  std::uint64_t counts[] = {0, 0};
  read_array(bytes, std::span(&directed, 1), "header");
  read_array(bytes, std::span<std::uint64_t>(counts), "header");
  const auto [arcs, nodes] = counts;
  if (directed > 1) throw ReadError("this is not an .sg file: its first byte must be 0 or 1");
  if (const std::string problem = size_problem(nodes, arcs); !problem.empty())
    throw ReadError(problem);

  RowsCheck forward{};
  Csr out = read_csr(bytes, nodes, arcs, forward);
  RowsCheck backward = forward;
  Csr in = directed != 0 ? read_csr(bytes, nodes, arcs, backward) : Csr{};
  if (!bytes.peek(1).empty()) throw ReadError("the .sg file goes on after its last array");
  require_transposes(forward, backward, directed != 0);
  if (directed == 0) {
    if (!forward.is_simple) out = simplify(std::move(out), dropped);
    return GraphFactory::undirected(std::move(out));
  }
  if (forward.is_simple && backward.is_simple) {
    return GraphFactory::directed(std::move(out), std::move(in));
  }
  in = {};
  return build_graph(std::move(out), dropped);
}

}  // namespace

void require_transposes(const RowsCheck& forward, const RowsCheck& backward, bool directed) {
  if (forward.is_transpose_of(backward)) return;
  throw ReadError(directed ? "the .sg file is damaged: its in-edges differ from its out-edges"
                           : "the .sg file says undirected, but some arc has no reverse");
}

bool has_serialized_header(ByteSource& bytes) {
  // Text, in any encoding, does not have two zero bytes where the counts have their highest.
  const std::string_view start = bytes.peek(kSerializedHeaderBytes);
  const std::string_view zeros("\0\0", 2);
  return start.size() == kSerializedHeaderBytes && (start[0] == 0 || start[0] == 1) &&
         start.substr(7, 2) == zeros && start.substr(15, 2) == zeros;
}

GraphFile read_serialized(ByteSource& bytes) {
  Dropped dropped;
  const Graph graph = read_serialized_graph(bytes, dropped);
  return {.graph = graph,
          .labels = NodeLabels(graph.node_count()),
          .format = GraphFormat::serialized,
          .direction_reason = "the file says so",
          .loops_dropped = dropped.loops,
          .repeats_dropped = dropped.repeats};
}

void write_serialized_header(OutputFile& file, NodeId nodes, EdgeCount arcs, bool directed) {
  const std::uint8_t flag = directed ? 1 : 0;
  const std::uint64_t counts[] = {arcs, nodes};
  write_array(file, std::span(&flag, 1));
  write_array(file, std::span<const std::uint64_t>(counts));
}

void write_serialized(OutputFile& file, const Graph& graph) {
  write_serialized_header(file, graph.node_count(), graph.arc_count(), graph.directed());
  write_array(file, graph.out().offsets);
  write_array(file, graph.out().neighbors);
  if (graph.directed()) {
    write_array(file, graph.in().offsets);
    write_array(file, graph.in().neighbors);
  }
  file.finish();
}

}  // namespace bfs::io
