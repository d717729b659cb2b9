#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "bfs/circuit.hpp"
#include "bfs/gpu_options.hpp"
#include "bfs/graph.hpp"

namespace bfs {

using Depth = std::uint32_t;
inline constexpr Depth kUnreached = 0xFFFF'FFFF;

/// What a search found out about one node. A source has depth 0 and is its own parent. Any other
/// node's parent is the lowest-numbered node of the level before that has an edge to it.
struct alignas(8) Visit {
  NodeId parent;  ///< kNoNode if the node was not reached
  Depth depth;    ///< kUnreached if the node was not reached

  [[nodiscard]] bool reached() const { return depth != kUnreached; }
  friend bool operator==(const Visit&, const Visit&) = default;
};

/// For each reached node, the source at the root of its tree.
std::vector<NodeId> nearest_sources(std::span<const Visit> visits);

struct Query {
  std::vector<NodeId> sources;
  Depth max_depth = kUnreached;
  NodeId target = kNoNode;  ///< the search ends with the level that holds it

  /// For a circuit, all its nodes. The search starts from sources that have an output, enters no
  /// visited node, and drives each gate from its parent.
  std::span<const Node> gates{};
};

/// The result is the same in every direction.
enum class Direction : std::uint8_t { automatic, top_down, bottom_up };

struct SearcherOptions {
  Device device = Device::automatic;  ///< automatic: the GPU, for a large graph
  unsigned threads = 0;  ///< for the CPU; 0 for OMP_NUM_THREADS or all cores, or 1 on a small graph
  Direction direction = Direction::automatic;
  GpuOptions gpu{};
};

/// Where a Searcher runs, and what it cost to get there.
struct SearcherInfo {
  Device device = Device::cpu;
  unsigned threads = 0;
  std::string fallback_reason{};  ///< why Device::automatic passed over a full or unusable GPU
  double start_ms = 0;            ///< starting CUDA
  double upload_ms = 0;
  double prepare_ms = 0;
  std::size_t device_graph_bytes = 0;  ///< the CSR alone
  std::size_t device_bytes = 0;
  std::size_t peak_device_bytes = 0;  ///< during preparation
  std::string gpu_name{};
  std::size_t host_row_bytes = 0;  ///< that did not fit the card, and are read from the host
};

class SearchEngine;

/// Prepares a graph once, for any number of searches. One thread may use it at a time.
class Searcher {
 public:
  /// Throws GpuError.
  explicit Searcher(const Graph& graph, const SearcherOptions& options = {});
  Searcher(Searcher&& other) noexcept;
  Searcher& operator=(Searcher&& other) noexcept;
  ~Searcher();

  /// Another searcher of the same prepared graph, for another thread.
  [[nodiscard]] Searcher fork() const;

  /// Returns the milliseconds taken until the result was ready on the searcher's device.
  /// Throws InputError and GpuError.
  double search(const Query& query);

  /// The last search's result, by node. From a GPU, the first call downloads it. Both are valid
  /// until the next search, and empty before the first.
  std::span<const Visit> visits();

  /// For a circuit: the reached nodes' outputs, and kNoOutput for the rest. Otherwise empty.
  std::span<const std::int8_t> outputs();

  /// How many nodes the last search reached at each depth. The CPU has counted them on its way.
  std::vector<NodeId> level_sizes();

  [[nodiscard]] const SearcherInfo& info() const;

 private:
  friend class BatchSearcher;
  friend class SearchEngine;
  explicit Searcher(std::shared_ptr<SearchEngine> engine);

  std::shared_ptr<SearchEngine> engine_;
};

}  // namespace bfs
