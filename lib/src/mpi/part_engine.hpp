// One rank's side of a search, on its CPU threads or its GPU. It keeps the visits of its own nodes.

#pragma once

#include <functional>
#include <memory>

#include "bfs/search.hpp"
#include "mpi/parts.hpp"

namespace bfs::mpi {

/// A rank's share of a frontier.
struct FrontierSize {
  NodeId nodes;
  EdgeCount edges;
};

class PartEngine {
 public:
  /// Takes a bitmap of all nodes that has this rank's words, and fills in the others.
  using Join = std::function<void(std::span<std::uint64_t>)>;

  PartEngine() = default;
  PartEngine(const PartEngine&) = delete;
  PartEngine& operator=(const PartEngine&) = delete;
  virtual ~PartEngine() = default;

  /// The sources are this rank's, ascending, and counted from its first node.
  virtual FrontierSize start(std::span<const NodeId> sources) = 0;

  // A top-down level: push() claims own nodes from the listed frontier, and returns the arcs into
  // those of others. claim() takes such arcs, and end_push() lists what was found.
  virtual std::span<const Edge> push(Depth depth) = 0;
  virtual void claim(std::span<const Edge> arcs, Depth depth) = 0;
  virtual FrontierSize end_push() = 0;

  /// A bottom-up level. It returns how many nodes it found, and leaves them unlisted.
  virtual NodeId pull(Depth depth, const Join& join) = 0;

  /// Lists those, and returns their edges.
  virtual EdgeCount list() = 0;

  virtual bool has_reached(NodeId own) = 0;
  virtual std::span<const Visit> visits() = 0;

  SearcherInfo info;
};

std::unique_ptr<PartEngine> make_cpu_part(const GraphPart& part);
std::unique_ptr<PartEngine> make_gpu_part(const GraphPart& part, const GpuOptions& options);

}  // namespace bfs::mpi
