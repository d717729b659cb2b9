// Random models of families of real graphs. They use only products and square roots of reals, which
// every device rounds alike.

#pragma once

#include <cmath>

#include "graph/generate.hpp"
#include "graph/random_draws.hpp"

namespace bfs {

/// Edge i of a model on 2^bits nodes. A draw that gives no edge comes out as a loop.
struct FamilyModels {
  static constexpr unsigned kRoadDraws = 2;  // for each node, as are the next three
  static constexpr unsigned kChipDraws = kRoadDraws + 1;
  static constexpr unsigned kSmallWorldDraws = 4;
  static constexpr unsigned kWebDraws = 14;

  unsigned bits;
  RandomDraws random;

  [[nodiscard]] BFS_HOST_DEVICE NodeId nodes() const { return 1U << bits; }

  /// A grid that keeps 60% of its streets. The bits of an id alternate between x and y, so that
  /// places near each other have ids near each other.
  [[nodiscard]] BFS_HOST_DEVICE Edge road(EdgeCount i) const {
    const auto from = static_cast<NodeId>(i / kRoadDraws);
    const NodeId axis = 0x5555'5555U << i % kRoadDraws;
    const NodeId to = (((from | ~axis) + 1) & axis) | (from & ~axis);
    return {from, to < nodes() && random.fraction(i) < 0.6 ? to : from};
  }

  /// Roads as local wires, and in each tile a net from its first cell to about 400 pins.
  [[nodiscard]] BFS_HOST_DEVICE Edge chip(EdgeCount i) const {
    constexpr NodeId kTile = 64 * 64;
    const EdgeCount wires = EdgeCount{nodes()} * kRoadDraws;
    if (i < wires) return road(i);
    const auto pin = static_cast<NodeId>(i - wires);
    return {random.below(i, kTile) < 400 ? pin / kTile * kTile : pin, pin};
  }

  /// Watts and Strogatz's ring, with one edge in 500 rewired.
  [[nodiscard]] BFS_HOST_DEVICE Edge small_world(EdgeCount i) const {
    const auto from = static_cast<NodeId>(i / kSmallWorldDraws);
    const auto ahead = static_cast<NodeId>(from + 1 + i % kSmallWorldDraws) % nodes();
    return {from, random.below(2 * i, 500) == 0 ? random.below(2 * i + 1, nodes()) : ahead};
  }

  /// Each node hangs from a random earlier one.
  [[nodiscard]] BFS_HOST_DEVICE Edge tree(EdgeCount i) const {
    const auto child = static_cast<NodeId>(i);
    return {random.below(i, child), child};
  }

  /// Heavy-tailed degrees, with 70% of the edges inside communities of consecutive ids.
  [[nodiscard]] BFS_HOST_DEVICE Edge social(EdgeCount i) const {
    const NodeId community = lesser(nodes(), NodeId{512});
    const NodeId from = popular_node(3 * i);
    if (random.fraction(3 * i + 1) >= 0.7) return {from, popular_node(3 * i + 2)};
    return {from, from / community * community + random.below(3 * i + 2, community)};
  }

  /// Pages link to the first pages of their site, and one time in 100 to another site's front page.
  /// A few small sites are chains, in which a page links only to the one before.
  [[nodiscard]] BFS_HOST_DEVICE Edge web(EdgeCount i) const {
    const auto page = static_cast<NodeId>(i / kWebDraws);
    const Site site = site_of(page);
    if (site.is_chain) return {page, page == 0 ? page : page - 1};
    const double r = random.fraction(2 * i);
    if (random.below(2 * i + 1, 100) == 0) {
      return {page, site_of(static_cast<NodeId>(r * r * r * nodes())).first};
    }
    return {page, site.first + static_cast<NodeId>(r * r * r * r * site.pages)};
  }

 private:
  struct Site {
    NodeId first;
    NodeId pages;
    bool is_chain;
  };

  /// A fraction to the power of 2 + 3/16 picks it.
  [[nodiscard]] BFS_HOST_DEVICE NodeId popular_node(std::uint64_t counter) const {
    const double r = random.fraction(counter);
    const double root = std::sqrt(std::sqrt(std::sqrt(std::sqrt(r))));
    return scramble(static_cast<NodeId>(r * r * root * root * root * nodes()), bits);
  }

  /// The ids are halved again and again, and a part that stops is a site. The odds of stopping
  /// grow as the parts shrink, which gives the sizes a heavy tail.
  [[nodiscard]] BFS_HOST_DEVICE Site site_of(NodeId page) const {
    constexpr std::uint64_t kSiteCounters = std::uint64_t{1} << 48;  // apart from the edges'
    constexpr NodeId kFewestPages = 32;
    constexpr NodeId kLongestChain = 256;
    double odds = 0.02;
    for (NodeId pages = lesser(nodes(), NodeId{1} << 17);; pages /= 2) {
      const NodeId first = page / pages * pages;
      const std::uint64_t part = kSiteCounters + 2 * (2 * std::uint64_t{first} + pages);
      if (pages <= kFewestPages || random.fraction(part) < odds) {
        return {first, pages, pages <= kLongestChain && random.below(part + 1, 50) == 0};
      }
      odds *= 1.32;
    }
  }
};

}  // namespace bfs
