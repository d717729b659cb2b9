// Gate outputs follow from the parents, so they are worked out after the search, by pointer
// jumping. Each node holds a link: an ancestor, and its own output as a function of that
// ancestor's. Joining a link with the ancestor's link doubles its reach, until the function is
// constant.

#include "core/gates.hpp"
#include "cuda/search/gates.cuh"

namespace bfs::cuda {
namespace {

constexpr unsigned kBlockSize = 256;

/// An ancestor above a response (core/gates.hpp). One word, so that it is read and written whole.
using Link = EdgeCount;

constexpr unsigned kAlwaysZero = 0b00;
constexpr unsigned kAlwaysOne = 0b11;

__device__ Link make_link(NodeId ancestor, unsigned table) { return Link{ancestor} << 2 | table; }
__device__ unsigned table_of(Link link) { return static_cast<unsigned>(link & 3); }
__device__ NodeId ancestor_of(Link link) { return static_cast<NodeId>(link >> 2); }

__global__ void mark_visited(const Node* gates, NodeId nodes, unsigned words, unsigned* blocked) {
  const auto v = thread_in_grid();
  const unsigned bits = __ballot_sync(kAllLanes, v < nodes && gates[v].visited);
  if (lane_id() == 0 && v / kWarpSize < words) blocked[v / kWarpSize] = bits;
}

__global__ void unmark_sources(SearchView search, unsigned* blocked) {
  const auto i = thread_in_grid();
  if (i >= search.source_count) return;
  const NodeId source = search.source(i);
  atomicAnd(blocked + source / kWarpSize, ~(1U << source % kWarpSize));
}

__global__ void link_to_parents(SearchView search, const Node* gates, Link* links) {
  const auto v = thread_in_grid();
  if (v >= search.limits.nodes) return;
  if (has_bit(search.blocked, static_cast<NodeId>(v))) search.keys[v] = kUnseen;
  const Key key = search.keys[v];
  const unsigned constant = gates[v].output == 1 ? kAlwaysOne : kAlwaysZero;
  links[v] = make_link(parent_of(key), depth_of(key) == 0 ? constant : response(gates[v]));
}

/// Needs no barrier: whichever version of the ancestor's link a thread sees, it is true.
__global__ void follow_links(SearchView search, volatile Link* links, std::int8_t* outputs) {
  const auto v = thread_in_grid();
  if (v >= search.limits.nodes) return;
  if (search.keys[v] == kUnseen) {
    outputs[v] = kNoOutput;
    return;
  }
  Link link = links[v];
  while (table_of(link) != kAlwaysZero && table_of(link) != kAlwaysOne) {
    const Link above = links[ancestor_of(link)];
    const bool inverts = table_of(link) == 0b01;
    link = inverts ? above ^ 0b11 : above;
    links[v] = link;
  }
  outputs[v] = static_cast<std::int8_t>(link & 1);
}

}  // namespace

void mark_blocked(const SearchView& search, const Node* gates, unsigned* blocked,
                  cudaStream_t stream) {
  mark_visited<<<blocks_for(search.graph.words, kBlockSize / kWarpSize), kBlockSize, 0, stream>>>(
      gates, search.limits.nodes, search.graph.words, blocked);
  unmark_sources<<<blocks_for(search.source_count, kBlockSize), kBlockSize, 0, stream>>>(search,
                                                                                         blocked);
}

void drive_gates(const SearchView& search, const Node* gates, std::int8_t* outputs,
                 cudaStream_t stream) {
  Link* const links = search.lists.first_edge;  // free once the search is over
  const unsigned blocks = blocks_for(search.limits.nodes, kBlockSize);
  link_to_parents<<<blocks, kBlockSize, 0, stream>>>(search, gates, links);
  follow_links<<<blocks, kBlockSize, 0, stream>>>(search, links, outputs);
}

}  // namespace bfs::cuda
