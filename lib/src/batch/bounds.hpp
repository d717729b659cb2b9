// Upper and lower bounds on every node's eccentricity, for finding the diameter. They stay on the
// device that searches, and only a few totals come back from each update. The update of one node is
// written once, for both devices.

#pragma once

#include <memory>
#include <vector>

#include "base/arithmetic.hpp"
#include "search/search_engine.hpp"

namespace bfs {

struct NodeBounds {
  Depth lower;
  Depth upper;  ///< kUnreached until a search bounds it
  Depth from_center;
};

/// The node of the greatest key, and the lowest of equals.
struct Pick {
  std::uint64_t key = 0;
  NodeId node = kNoNode;

  BFS_HOST_DEVICE void add(const Pick& other) {
    if (other.key > key || (other.key == key && other.node < node)) *this = other;
  }
};

/// Finds a search's farthest node. The key is its depth.
struct FarthestPass {
  using Result = Pick;
  const Visit* visits;

  BFS_HOST_DEVICE void operator()(NodeId v, Pick& farthest) const {
    if (visits[v].depth != kUnreached) farthest.add({visits[v].depth, v});
  }
};

/// What a search from w came to, and what is known beside it.
struct Narrowing {
  Depth eccentricity = 0;
  Depth longest = 0;       ///< of the paths found so far
  Depth rim = kUnreached;  ///< no candidate is farther from the center; kUnreached if there is none
  bool is_center = false;  ///< w becomes the center
};

/// A candidate is a node from which a path longer than the longest might start.
struct Findings {
  Pick outer;      ///< the candidate of the highest bound, and then degree
  Pick central;    ///< the node of the least lower bound, whose eccentricity is still open
  Pick elsewhere;  ///< a random node of those in components that no search has entered
  NodeId candidates = 0;
  NodeId unentered = 0;
  Depth rim = 0;         ///< the candidates' greatest distance from the center
  Depth rim_from_w = 0;  ///< and from w

  BFS_HOST_DEVICE void add(const Findings& other) {
    outer.add(other.outer);
    central.add(other.central);
    elsewhere.add(other.elsewhere);
    candidates += other.candidates;
    unentered += other.unentered;
    rim = greater(rim, other.rim);
    rim_from_w = greater(rim_from_w, other.rim_from_w);
  }
};

/// No path from v is longer than d(v, w) + ecc(w), if v and w reach each other. In an undirected
/// graph only w's component counts. In a directed one, candidates stay so wherever they lie.
struct NarrowingPass {
  using Result = Findings;
  const EdgeCount* offsets;
  const Visit* from_w;
  const Visit* to_w;
  NodeBounds* bounds;
  Narrowing known;

  BFS_HOST_DEVICE void operator()(NodeId v, Findings& found) const {
    NodeBounds own = bounds[v];
    const Depth from = from_w[v].depth;
    const Depth to = to_w[v].depth;
    if (from != kUnreached && to != kUnreached) {
      own.lower = greater(own.lower, greater(to, known.eccentricity - from));
      own.upper = lesser(own.upper, to + known.eccentricity);
      if (known.is_center) own.from_center = from;
      // A longer path also ends at a candidate (Crescenzi et al., TCS 2013).
      if (known.rim != kUnreached && own.from_center + known.rim <= known.longest)
        own.upper = lesser(own.upper, known.longest);
      bounds[v] = own;
      if (own.lower < own.upper) offer(found.central, ~own.lower, v);
    } else if (from_w == to_w) {
      if (own.upper != kUnreached) return;
      ++found.unentered;
      found.elsewhere.add({mix(v), v});
      return;
    }
    if (own.upper <= known.longest) return;
    ++found.candidates;
    offer(found.outer, own.upper, v);
    found.rim = greater(found.rim, own.from_center);
    found.rim_from_w = greater(found.rim_from_w, from);
  }

  /// The degree breaks ties, and is read only for those.
  BFS_HOST_DEVICE void offer(Pick& pick, Depth rank, NodeId v) const {
    if (rank >= pick.key >> 32)
      pick.add({std::uint64_t{rank} << 32 | (offsets[v + 1] - offsets[v]), v});
  }
};

/// A node with no way out starts no path.
BFS_HOST_DEVICE inline NodeBounds first_bounds(const EdgeCount* offsets, NodeId v) {
  return {0, offsets[v + 1] > offsets[v] ? kUnreached : 0, 0};
}

struct Candidate {
  NodeId node;
  Depth upper;
  Depth from_center;
};

/// The passes take the last results of the searchers, which are one and the same if the graph is
/// undirected.
class Bounds {
 public:
  Bounds() = default;
  Bounds(const Bounds&) = delete;
  Bounds& operator=(const Bounds&) = delete;
  virtual ~Bounds() = default;

  virtual Pick farthest(SearchEngine& forward) = 0;
  virtual Findings narrow(SearchEngine& forward, SearchEngine& backward,
                          const Narrowing& known) = 0;

  /// Of all components, in any order. There may be at most `most`.
  virtual std::vector<Candidate> candidates(Depth longest, NodeId most) = 0;
};

/// The offsets must outlive it.
std::unique_ptr<Bounds> make_host_bounds(std::span<const EdgeCount> offsets);

}  // namespace bfs
