// Reads and writes one rank's part of an .sg file.
//
// An .sg file's rows lie in the order of the nodes, so a rank can seek to its own.

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <fstream>

#include "bfs/error.hpp"
#include "graph/csr.hpp"
#include "graph/validate.hpp"
#include "io/graph/formats.hpp"
#include "io/graph/ids_file.hpp"
#include "mpi/graph_part.hpp"

namespace bfs::mpi {
namespace {

using io::ReadError;

class SerializedFile {
 public:
  explicit SerializedFile(const std::string& path) : stream_(path, std::ios::binary) {
    std::uint8_t flag = 0;
    std::array<std::uint64_t, 2> counts{};
    read_at(0, std::span(&flag, 1));
    read_at(1, std::span<std::uint64_t>(counts));
    if (counts[1] > kMaxNodes) throw ReadError(fmt::format("more than {} nodes", kMaxNodes));
    directed = flag != 0;
    arcs = counts[0];
    nodes = static_cast<NodeId>(counts[1]);
    const std::uint64_t size = std::filesystem::file_size(path);
    if (size < start_of(directed ? 2 : 1)) throw ReadError("the .sg file is truncated");
    if (size > start_of(directed ? 2 : 1))
      throw ReadError("the .sg file goes on after its last array");
  }

  /// `side` is 0 for the out-edges, and 1 for the in-edges.
  EdgeCount offset(unsigned side, NodeId v) {
    EdgeCount value = 0;
    read_at(start_of(side) + v * sizeof value, std::span(&value, 1));
    return value;
  }

  Csr rows(unsigned side, NodeId first, NodeId last, RowsCheck& check) {
    Csr csr{Buffer<EdgeCount>(last - first + std::size_t{1}), {}};
    read_at(start_of(side) + first * sizeof(EdgeCount), std::span(csr.offsets));
    const EdgeCount base = csr.offsets.front();
    if (offset(side, 0) != 0 || offset(side, nodes) != arcs || base > csr.offsets.back() ||
        csr.offsets.back() > arcs) {
      throw ReadError("the .sg file is damaged: offsets must rise from 0 to the number of arcs");
    }
    for (EdgeCount& own : csr.offsets) own -= base;
    csr.neighbors.resize(csr.offsets.back());
    read_at(start_of(side + 1) - (arcs - base) * sizeof(NodeId), std::span(csr.neighbors));
    try {
      check = validate_rows(csr.offsets, csr.neighbors, first, nodes);
    } catch (const InputError& error) {
      throw ReadError(std::string("the .sg file is damaged: ") + error.what());
    }
    return csr;
  }

  bool directed = false;
  EdgeCount arcs = 0;
  NodeId nodes = 0;

 private:
  [[nodiscard]] std::uint64_t start_of(unsigned side) const {
    return io::kSerializedHeaderBytes +
           side * ((nodes + std::uint64_t{1}) * sizeof(EdgeCount) + arcs * sizeof(NodeId));
  }

  template <class T>
  void read_at(std::uint64_t place, std::span<T> into) {
    stream_.seekg(static_cast<std::streamoff>(place));
    stream_.read(reinterpret_cast<char*>(into.data()),
                 static_cast<std::streamsize>(into.size_bytes()));
    if (!stream_) throw ReadError("the .sg file cannot be read to its end");
  }

  std::ifstream stream_;
};

PartOfFile read_rows(const World& world, const std::string& path) {
  SerializedFile file(path);
  if (const std::uint64_t shape = mix(file.arcs) + file.nodes; world.most(shape) != shape) {
    throw ReadError("the ranks see different files by this name");
  }
  const Ranges ranges(file.nodes, world.size(), [&](NodeId v) {
    return v + file.offset(0, v) + file.offset(file.directed ? 1 : 0, v);
  });
  const NodeId first = ranges.starts[world.rank()];
  const NodeId last = ranges.starts[world.rank() + 1];
  RowsCheck forward{};
  Csr out = file.rows(0, first, last, forward);
  RowsCheck backward = forward;
  Csr in = file.directed ? file.rows(1, first, last, backward) : Csr{};
  for (RowsCheck* const check : {&forward, &backward}) {
    check->upward = world.sum(check->upward);
    check->downward = world.sum(check->downward);
  }
  io::require_transposes(forward, backward, file.directed);

  Dropped dropped;
  Dropped again;
  if (!forward.is_simple) out = simplify(std::move(out), dropped, first);
  if (!backward.is_simple && file.directed) in = simplify(std::move(in), again, first);
  const Graph rows = file.directed ? GraphFactory::directed(std::move(out), std::move(in))
                                   : GraphFactory::undirected(std::move(out));
  return {{ranges, first, rows},
          {.graph = rows,
           .labels = NodeLabels(file.nodes),
           .format = GraphFormat::serialized,
           .direction_reason = "the file says so",
           .loops_dropped = world.sum(dropped.loops),
           .repeats_dropped = world.sum(dropped.repeats)}};
}

void require_splittable(const std::string& path, const ReadOptions& options) {
  if (options.largest_component) {
    throw ReadError(
        "ranks cannot find the largest component of a graph that is split among them; keep it "
        "first with `bfs convert GRAPH graph.sg --largest-component`");
  }
  std::error_code ignored;
  const bool is_stream = path == "-" || std::filesystem::is_other(path, ignored);
  const bool asks_for_other =
      (options.format != GraphFormat::automatic && options.format != GraphFormat::serialized) ||
      !options.from_column.empty() || options.delimiter != 0 || !options.member.empty();
  if (is_stream || asks_for_other || !io::has_serialized_header(*io::open_bytes(path))) {
    throw ReadError(
        "only a plain .sg file can be split among ranks; make one with `bfs convert GRAPH "
        "graph.sg`");
  }
}

template <class T>
void write_all(const World& world, std::span<const T> values, OutputFile* file) {
  world.funnel(values, [&](std::span<const T> piece) {
    file->write({reinterpret_cast<const char*>(piece.data()), piece.size_bytes()});
  });
}

}  // namespace

PartOfFile read_part(const World& world, const std::string& path, const ReadOptions& options) {
  try {
    require_splittable(path, options);
    auto [part, file] = read_rows(world, path);
    const std::optional<std::string> ids_path = io::find_ids_path(path);
    const EdgeCount arcs = part.all_arcs(world);
    if (world.most(ids_path ? 1 : 0) != 0) {
      if (!ids_path) throw ReadError("only some ranks see its .ids file");
      const io::IdsFile ids = io::read_ids_file(*ids_path, io::open_bytes(*ids_path));
      ids.require_belongs_to(part.all_nodes(), arcs,
                             world.sum(fingerprint(part.rows.out(), part.first)));
      file.labels = ids.labels;
      file.ids_path = ids.path;
    }
    if (options.undirected && part.rows.directed()) {
      file.graph = part.rows = part.rows.undirected();
      file.repeats_dropped += arcs - part.all_arcs(world) / 2;
      file.direction_reason = "as asked";
    }
    return {part, file};
  } catch (const ReadError& error) {
    throw InputError(fmt::format("{}: {}", path, error.what()));
  }
}

void write_parts(const World& world, const GraphPart& part, OutputFile* file) {
  const EdgeCount arcs = part.all_arcs(world);
  if (world.leads())
    io::write_serialized_header(*file, part.all_nodes(), arcs, part.rows.directed());
  const auto write_rows = [&](Rows rows) {
    const std::vector<std::uint64_t> sizes = world.from_each(rows.neighbors.size());
    const EdgeCount base =
        std::accumulate(sizes.begin(), sizes.begin() + world.rank(), EdgeCount{0});
    Buffer<EdgeCount> offsets(rows.offsets.begin() + (world.leads() ? 0 : 1), rows.offsets.end());
    for (EdgeCount& offset : offsets) offset += base;
    write_all<EdgeCount>(world, offsets, file);
    write_all(world, rows.neighbors, file);
  };
  write_rows(part.rows.out());
  if (part.rows.directed()) write_rows(part.rows.in());
}

}  // namespace bfs::mpi
