// For callers whose data is on the GPU and whose results should stay there.
// This header includes no CUDA header, so any compiler can use it.

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "bfs/search.hpp"

struct CUstream_st;

namespace bfs {

class SearchEngine;
class DeviceStepper;

namespace gpu {

/// A cudaStream_t.
using Stream = CUstream_st*;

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

/// Constructors wait for the stream and check their input. Other calls queue work and return; those
/// on one object must be on one stream, or ordered by the caller. All throw InputError and
/// GpuError.
class Searcher {
 public:
  /// Uploads the graph.
  explicit Searcher(const Graph& graph);

  /// Rows must ascend, with no loops or repeats, and `in` must be the transpose of `out`. For an
  /// undirected graph pass the same rows twice. Neighbors must be 16-byte aligned.
  Searcher(Rows out, Rows in, Stream stream = nullptr);

  Searcher(Searcher&& other) noexcept;
  Searcher& operator=(Searcher&& other) noexcept;
  ~Searcher();

  /// Another searcher of the same prepared graph, for another thread or stream.
  [[nodiscard]] Searcher fork() const;

  /// Writes every node's visit.
  void search(const Query& query, Span<Visit> visits, Stream stream = nullptr);

  /// For a circuit, also every node's output.
  void search(const Query& query, Span<Visit> visits, Span<std::int8_t> outputs,
              Stream stream = nullptr);

 private:
  explicit Searcher(std::unique_ptr<SearchEngine> engine);

  std::unique_ptr<SearchEngine> engine_;
};

/// Takes a circuit through one level after another. The same rules hold as for Searcher.
class Stepper {
 public:
  /// Rows may be in any order. `nodes`, the state before the first step, is borrowed too.
  Stepper(Rows rows, Span<const Node> nodes, Stream stream = nullptr);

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
  std::unique_ptr<DeviceStepper> stepper_;
};

}  // namespace gpu
}  // namespace bfs
