// GAP's .sg, little-endian: a byte "directed", int64 arcs, int64 nodes, int64 offsets[nodes + 1],
// int32 neighbors[arcs], and for a directed graph the same two arrays of the in-edges.
//
// The rows lie in the order of the nodes, so a rank can seek to its own. A process that is alone
// reads straight through and never seeks, so it can read a pipe.

#include <fmt/format.h>

#include <cstdio>
#include <numeric>

#include "base/arithmetic.hpp"
#include "bfs/error.hpp"
#include "graph/csr.hpp"
#include "graph/validate.hpp"
#include "io/graph/formats.hpp"

namespace bfs::io {
namespace {

constexpr std::size_t kSerializedHeaderBytes = 17;

class SerializedReader {
 public:
  SerializedReader(ByteSource& bytes, const Peers& peers) : bytes_(bytes), peers_(peers) {
    std::uint8_t directed = 0;
    std::uint64_t counts[] = {0, 0};
    read_at(0, std::span(&directed, 1), "header");
    read_at(1, std::span<std::uint64_t>(counts), "header");
    const auto [arcs, nodes] = counts;
    if (directed > 1) throw ReadError("this is not an .sg file: its first byte must be 0 or 1");
    if (const std::string problem = size_problem(nodes, arcs);
        !problem.empty() && (!is_split() || nodes > kMaxNodes)) {
      throw ReadError(problem);
    }
    if (const std::uint64_t shape = mix(arcs) + nodes; peers.most(shape) != shape)
      throw ReadError("the ranks see different files by this name");
    size_ = {static_cast<NodeId>(nodes), arcs, directed != 0};
  }

  GraphFile read() {
    const unsigned last_side = size_.directed ? 1 : 0;
    if (is_split()) {  // or only some ranks would notice, and only after allocating
      place_ = static_cast<std::uint64_t>(bytes_.seek(0, SEEK_END));
      if (place_ < start_of(last_side + 1)) throw ReadError("the .sg file is truncated");
    }
    const Ranges ranges = Ranges::of_equal_weight(size_.nodes, peers_.size(), [&](NodeId v) {
      return v + offset(0, v) + offset(last_side, v);
    });
    const NodeId first = ranges.starts[peers_.rank()];
    const NodeId last = ranges.starts[peers_.rank() + 1];
    RowsCheck forward{};
    Csr out = rows(0, first, last, forward);
    RowsCheck backward = forward;
    Csr in = size_.directed ? rows(1, first, last, backward) : Csr{};
    move_to(start_of(last_side + 1));
    if (!bytes_.peek(1).empty()) throw ReadError("the .sg file goes on after its last array");
    if (!forward.is_transpose_of(backward)) {
      throw ReadError(size_.directed
                          ? "the .sg file is damaged: its in-edges differ from its out-edges"
                          : "the .sg file says undirected, but some arc has no reverse");
    }

    Dropped dropped;
    Dropped again;
    if (!forward.is_simple) out = simplify(std::move(out), dropped, first);
    if (!backward.is_simple && size_.directed) in = simplify(std::move(in), again, first);
    return {.graph = size_.directed ? GraphFactory::directed(std::move(out), std::move(in))
                                    : GraphFactory::undirected(std::move(out)),
            .labels = NodeLabels(size_.nodes),
            .format = GraphFormat::serialized,
            .direction_reason = "the file says so",
            .loops_dropped = peers_.sum(dropped.loops),
            .repeats_dropped = peers_.sum(dropped.repeats)};
  }

 private:
  [[nodiscard]] bool is_split() const { return peers_.size() > 1; }

  /// `side` is 0 for the out-edges, and 1 for the in-edges.
  [[nodiscard]] std::uint64_t start_of(unsigned side) const {
    return kSerializedHeaderBytes + side * ((size_.nodes + std::uint64_t{1}) * sizeof(EdgeCount) +
                                            size_.arcs * sizeof(NodeId));
  }

  void move_to(std::uint64_t place) {
    if (place != place_) bytes_.seek(static_cast<std::int64_t>(place), SEEK_SET);
    place_ = place;
  }

  template <class T>
  void read_at(std::uint64_t place, std::span<T> into, const char* what) {
    move_to(place);
    if (bytes_.read(reinterpret_cast<char*>(into.data()), into.size_bytes()) != into.size_bytes())
      throw ReadError(fmt::format("the .sg file is truncated: it ends within its {}", what));
    place_ += into.size_bytes();
  }

  EdgeCount offset(unsigned side, NodeId v) {
    EdgeCount value = 0;
    read_at(start_of(side) + v * sizeof value, std::span(&value, 1), "offsets");
    return value;
  }

  /// Untouched pages cost nothing, so a false header takes no memory before the file runs out.
  /// The hashes in `check` are those of all ranks' rows.
  Csr rows(unsigned side, NodeId first, NodeId last, RowsCheck& check) {
    Csr csr{Buffer<EdgeCount>(last - first + std::size_t{1}), {}};
    read_at(start_of(side) + first * sizeof(EdgeCount), std::span(csr.offsets), "offsets");
    EdgeCount begin = 0;
    EdgeCount end = size_.arcs;
    if (is_split()) {
      begin = csr.offsets.front();
      end = csr.offsets.back();
      if (offset(side, 0) != 0 || offset(side, size_.nodes) != size_.arcs || begin > end ||
          end > size_.arcs)
        throw ReadError("the .sg file is damaged: offsets must rise from 0 to the number of arcs");
      for (EdgeCount& own : csr.offsets) own -= begin;
    }
    csr.neighbors.resize(end - begin);
    read_at(start_of(side + 1) - (size_.arcs - begin) * sizeof(NodeId), std::span(csr.neighbors),
            "neighbors");
    try {
      check = validate_rows(csr.offsets, csr.neighbors, first, size_.nodes);
    } catch (const InputError& error) {
      throw ReadError(std::string("the .sg file is damaged: ") + error.what());
    }
    check = {check.is_simple, peers_.sum(check.upward), peers_.sum(check.downward)};
    return csr;
  }

  ByteSource& bytes_;
  const Peers& peers_;
  std::uint64_t place_ = 0;
  GraphSize size_{};
};

template <class T>
void write_array(OutputFile& file, std::span<const T> values) {
  file.write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

void write_rows(OutputFile& file, const Peers& peers, Rows rows) {
  const std::vector<std::uint64_t> arcs = peers.from_each(rows.neighbors.size());
  Buffer<EdgeCount> shifted;
  if (!peers.leads()) {
    const EdgeCount before = std::reduce(arcs.begin(), arcs.begin() + peers.rank());
    shifted.assign(rows.offsets.begin() + 1, rows.offsets.end());
    for (EdgeCount& offset : shifted) offset += before;
    rows.offsets = shifted;
  }
  const auto write = [&](auto piece) { write_array(file, piece); };
  peers.funnel(rows.offsets, write);
  peers.funnel(rows.neighbors, write);
}

}  // namespace

bool has_serialized_header(ByteSource& bytes) {
  // Text, in any encoding, does not have two zero bytes where the counts have their highest.
  const std::string_view start = bytes.peek(kSerializedHeaderBytes);
  const std::string_view zeros("\0\0", 2);
  return start.size() == kSerializedHeaderBytes && (start[0] == 0 || start[0] == 1) &&
         start.substr(7, 2) == zeros && start.substr(15, 2) == zeros;
}

GraphFile read_serialized(ByteSource& bytes, const Peers& peers) {
  return SerializedReader(bytes, peers).read();
}

void write_serialized(OutputFile& file, const GraphPart& part) {
  const GraphSize size = part.size();
  const std::uint8_t directed = size.directed ? 1 : 0;
  const std::uint64_t counts[] = {size.arcs, size.nodes};
  write_array(file, std::span(&directed, 1));
  write_array<std::uint64_t>(file, counts);
  write_rows(file, part.peers, part.rows.out());
  if (size.directed) write_rows(file, part.peers, part.rows.in());
  file.finish();
}

}  // namespace bfs::io
