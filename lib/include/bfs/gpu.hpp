// For callers whose data is on the GPU and whose results should stay there.
// This header includes no CUDA header, so any compiler can use it.
//
// Constructors and factories wait for the stream and check their input. Other calls queue work and
// return: they allocate no device memory and wait for nothing, so a stream capture can record them.
// Calls on one object must be on one stream, or ordered by the caller. The object and the device
// arrays of a call must outlive its work, and any graph that captured it; host data need not.
// All throw InputError and GpuError, and clear CUDA's last error.

#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "bfs/gpu_options.hpp"
#include "bfs/search.hpp"

namespace bfs {

struct DeviceCsr;

namespace gpu {

/// Device memory: a pointer and a count, or a Thrust device vector.
template <class T>
class Span {
 public:
  Span() = default;
  Span(T* data, std::size_t size) : data_(data), size_(size) {}

  template <class Vector>
    requires requires(Vector& vector) { static_cast<T*>(vector.data().get()); }
  Span(Vector& vector) : Span(vector.data().get(), vector.size()) {}

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

/// A graph in CSR form. It is borrowed: it must outlive its users, unchanged.
struct Rows {
  Span<const EdgeCount> offsets;
  Span<const NodeId> neighbors;
};

/// Node ids in device memory, of 32 or 64 bits, signed or not.
class Ids {
 public:
  template <std::integral Id>
    requires(sizeof(Id) == 4 || sizeof(Id) == 8)
  Ids(const Id* data, std::size_t size) : data_(data), size_(size), id_bytes_(sizeof(Id)) {}

  template <class Vector>
    requires requires(const Vector& vector) { vector.data().get(); }
  Ids(const Vector& vector) : Ids(vector.data().get(), vector.size()) {}

  [[nodiscard]] const void* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t id_bytes() const { return id_bytes_; }

 private:
  const void* data_;
  std::size_t size_;
  std::size_t id_bytes_;
};

struct BuildOptions {
  bool undirected = false;  ///< make every edge go both ways
  GpuOptions gpu{};
};

/// An immutable graph on a card. Copies share storage. Its searchers keep it alive, and use its
/// card and its allocator.
class DeviceGraph {
 public:
  /// Uploads the graph. Rows that would leave no room for a search stay in pinned host memory.
  explicit DeviceGraph(const Graph& graph, const GpuOptions& options = {});

  /// Edge i goes from from[i] to to[i]. They may be in any order, with loops and repeats, and are
  /// not needed afterwards. Building takes 16 bytes an arc.
  static DeviceGraph from_edges(NodeId node_count, Ids from, Ids to,
                                const BuildOptions& options = {}, Stream stream = nullptr);

  /// Rows must ascend, with no loops or repeats, and `in` must be the transpose of `out`. For an
  /// undirected graph pass the same rows twice. Neighbors must be 16-byte aligned.
  static DeviceGraph borrow(Rows out, Rows in, const GpuOptions& options = {},
                            Stream stream = nullptr);

  [[nodiscard]] NodeId node_count() const;
  [[nodiscard]] bool directed() const;
  [[nodiscard]] Rows out() const;
  [[nodiscard]] Rows in() const;
  [[nodiscard]] Graph download() const;

 private:
  friend DeviceCsr;
  explicit DeviceGraph(DeviceCsr csr);

  std::shared_ptr<const DeviceCsr> csr_;
};

/// bfs::Searcher, with the results left on the device.
class Searcher {
 public:
  explicit Searcher(const DeviceGraph& graph, Stream stream = nullptr);
  explicit Searcher(const Graph& graph) : Searcher(DeviceGraph(graph)) {}
  Searcher(Rows out, Rows in, Stream stream = nullptr)
      : Searcher(DeviceGraph::borrow(out, in, {}, stream), stream) {}

  Searcher(Searcher&& other) noexcept;
  Searcher& operator=(Searcher&& other) noexcept;
  ~Searcher();

  /// Another searcher of the same prepared graph, for another thread or stream.
  [[nodiscard]] Searcher fork() const;

  /// Writes every node's visit. The query travels in the launches: one more for each 1,000 sources
  /// or 10,000 gates, and like any launch they wait if CUDA's queue is full.
  void search(const Query& query, Span<Visit> visits, Stream stream = nullptr);

  /// For a circuit, also every node's output.
  void search(const Query& query, Span<Visit> visits, Span<std::int8_t> outputs,
              Stream stream = nullptr);

 private:
  struct State;
  explicit Searcher(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// Takes a circuit through one level after another.
class Stepper {
 public:
  /// Rows may be in any order. `nodes`, the state before the first step, is borrowed too.
  Stepper(Rows rows, Span<const Node> nodes, Stream stream = nullptr,
          const GpuOptions& options = {});

  Stepper(Stepper&& other) noexcept;
  Stepper& operator=(Stepper&& other) noexcept;
  ~Stepper();

  /// Visits the frontier's unvisited neighbors, and writes them in any order, and their count.
  /// `next_level` must have room for every node. The frontier must hold distinct visited nodes that
  /// have outputs; that is not checked.
  void step(Span<const NodeId> frontier, Span<NodeId> next_level, Span<NodeId> next_size,
            Stream stream = nullptr);

  /// Writes every node's output.
  void outputs(Span<std::int8_t> outputs, Stream stream = nullptr);

  /// Goes back to before the first step.
  void reset(Stream stream = nullptr);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gpu
}  // namespace bfs
