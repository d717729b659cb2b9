// Many searches in one call. Each answer is what one search alone would give, to the last bit, on
// any device and by any method.

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "bfs/betweenness.hpp"
#include "bfs/components.hpp"
#include "bfs/gpu.hpp"

namespace bfs {

/// What a search from one source comes to. Distances run outward.
struct Centrality {
  NodeId reached = 1;  ///< the source included
  Depth eccentricity = 0;
  std::uint64_t depth_sum = 0;
  double closeness = 0;  ///< Wasserman and Faust's
  double harmonic = 0;   ///< the sum of 1 / depth

  friend bool operator==(const Centrality&, const Centrality&) = default;
};

struct Centralities {
  std::vector<Centrality> by_source;
  std::vector<std::uint64_t> histogram;  ///< how many nodes all searches found at each depth

  /// The distance within which nine tenths of the pairs in the histogram lie, interpolated between
  /// whole distances. Depth 0 does not count, and with no other pairs it is 0.
  [[nodiscard]] double effective_diameter() const;
};

struct Distance {
  NodeId node;
  Depth depth;

  friend bool operator==(const Distance&, const Distance&) = default;
};

struct Pair {
  NodeId source;
  NodeId target;
};

struct Diameter {
  Depth length = 0;
  Pair ends{kNoNode, kNoNode};  ///< kNoNode only in an empty graph
  std::size_t searches = 0;     ///< that it took
};

enum class BatchMethod : std::uint8_t {
  automatic,
  shared_passes,  ///< hundreds of searches share each pass over the edges, a bit for each
  side_by_side,   ///< a search on each CPU thread or GPU block; pairs meet from both ends
  one_by_one,     ///< the whole device on each search
};

struct BatchOptions {
  Device device = Device::automatic;  ///< automatic: where each call is expected to end first
  unsigned threads = 0;               ///< for the CPU; 0 for the default of SearcherOptions
  BatchMethod method = BatchMethod::automatic;  ///< pairs take shared_passes as automatic
  GpuOptions gpu{};

  /// Called on the caller's thread, about five times a second, with the sources or pairs that are
  /// done. If it returns false, the call throws Cancelled.
  std::function<bool(std::uint64_t done, std::uint64_t total)> progress{};
};

/// How the last call ran, or most of it: a call may change its method and device as it goes.
struct BatchInfo {
  Device device = Device::cpu;
  BatchMethod method = BatchMethod::automatic;
  unsigned threads = 0;
  std::string gpu_name{};
  std::string fallback_reason{};   ///< why Device::automatic passed over a full or unusable GPU
  std::size_t host_row_bytes = 0;  ///< that did not fit the card, and are read from the host
};

/// Keeps a graph, and what it has measured of it, for any number of calls from one thread at a
/// time. Sources and pairs may repeat, and results are in their order. Calls throw InputError,
/// GpuError and Cancelled, and the object stays usable.
class BatchSearcher {
 public:
  /// Gets a position in the sources or pairs, and its result, which is valid during the call.
  template <class T>
  using Receiver = std::function<void(std::size_t, std::span<const T>)>;

  explicit BatchSearcher(const Graph& graph, const BatchOptions& options = {});

  /// Runs on the graph's card, whatever the options say.
  explicit BatchSearcher(const gpu::DeviceGraph& graph, const BatchOptions& options = {});

  BatchSearcher(BatchSearcher&& other) noexcept;
  BatchSearcher& operator=(BatchSearcher&& other) noexcept;
  ~BatchSearcher();

  /// Nodes beyond `max_depth` count as not reached.
  Centralities centrality(std::span<const NodeId> sources, Depth max_depth = kUnreached);

  /// Streams the nodes that each source reaches, ascending.
  void distances(std::span<const NodeId> sources, const Receiver<Distance>& receive,
                 Depth max_depth = kUnreached);

  /// Writes a row of every node's depth, or kUnreached, for each source.
  void distance_matrix(std::span<const NodeId> sources, std::span<Depth> matrix,
                       Depth max_depth = kUnreached);

  /// kUnreached where there is no path.
  std::vector<Depth> pair_distances(std::span<const Pair> pairs);

  /// Streams each pair's path of lowest parents, from source to target; empty if there is none.
  void paths(std::span<const Pair> pairs, const Receiver<NodeId>& receive);

  /// The greatest finite distance.
  Diameter diameter();

  /// Of the paths that start at these sources. All nodes, each once, give the whole betweenness.
  Betweenness betweenness(std::span<const NodeId> sources, const BetweennessOptions& options = {});

  /// The weak ones, in which arcs count in either direction.
  Components components();

  /// Two nodes are in one if each reaches the other. Those of a directed graph are found on the
  /// CPU.
  Components strong_components();

  /// For single searches that share this object's upload and its limit on memory. On a GPU they
  /// share its working memory too: use the two in turn, and fetch a result before the next call of
  /// either. Letting the searcher go leaves that memory to the other calls.
  Searcher searcher();

  // Three of those calls on the GPU, into device memory. They wait for `stream`, and then for their
  // own work.

  void centrality_on_device(std::span<const NodeId> sources, gpu::Span<Centrality> results,
                            gpu::Stream stream = nullptr);
  void distance_matrix_on_device(std::span<const NodeId> sources, gpu::Span<Depth> matrix,
                                 Depth max_depth = kUnreached, gpu::Stream stream = nullptr);
  void pair_distances_on_device(std::span<const Pair> pairs, gpu::Span<Depth> distances,
                                gpu::Stream stream = nullptr);

  [[nodiscard]] const BatchInfo& info() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bfs
