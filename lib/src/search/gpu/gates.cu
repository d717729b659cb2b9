// Gate outputs follow from the parents, so they are worked out after the search, by pointer
// jumping. Each node holds a link: an ancestor, and its own output as a function of that
// ancestor's. Joining a link with the ancestor's link doubles its reach, until the function is
// constant.

#include <vector>

#include "gpu/send.cuh"
#include "graph/gates.hpp"
#include "search/gpu/gates.cuh"

namespace bfs::cuda {
namespace {

/// An ancestor above a response (graph/gates.hpp). One word, so that it is read and written whole.
using Link = EdgeCount;

constexpr unsigned kAlwaysZero = 0b00;
constexpr unsigned kAlwaysOne = 0b11;

__device__ Link make_link(NodeId ancestor, unsigned table) { return Link{ancestor} << 2 | table; }
__device__ unsigned table_of(Link link) { return static_cast<unsigned>(link & 3); }
__device__ NodeId ancestor_of(Link link) { return static_cast<NodeId>(link >> 2); }

__global__ void link_to_parents(SearchView search, const unsigned* responses, Link* links) {
  const auto v = thread_in_grid();
  if (v >= search.limits.nodes) return;
  if (has_bit(search.blocked, static_cast<NodeId>(v))) search.keys[v] = kUnseen;
  const unsigned table = responses[v / kResponsesPerWord] >> v % kResponsesPerWord * 2 & 0b11;
  links[v] = make_link(parent_of(search.keys[v]), table);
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

void load_gate_kernels() { load_kernels(link_to_parents, follow_links); }

void send_gates(const Query& query, unsigned* blocked, unsigned* responses, cudaStream_t stream) {
  const auto nodes = static_cast<NodeId>(query.gates.size());
  std::vector<unsigned> blocked_words(bitmap_words(nodes));
  std::vector<unsigned> response_words(ceil_div(nodes, kResponsesPerWord));
  auto next_source = query.sources.begin();
  for (NodeId v = 0; v < nodes; ++v) {
    const Node node = query.gates[v];
    unsigned table = response(node);
    if (next_source != query.sources.end() && *next_source == v) {
      ++next_source;
      table = node.output == 1 ? kAlwaysOne : kAlwaysZero;
    } else {
      blocked_words[v / kWarpSize] |= (node.visited ? 1U : 0U) << v % kWarpSize;
    }
    response_words[v / kResponsesPerWord] |= table << v % kResponsesPerWord * 2;
  }
  send_words(blocked_words, blocked, stream);
  send_words(response_words, responses, stream);
}

void drive_gates(const SearchView& search, const unsigned* responses, std::int8_t* outputs,
                 cudaStream_t stream) {
  Link* const links = search.lists.first_edge;  // free once the search is over
  const unsigned blocks = blocks_for(search.limits.nodes);
  link_to_parents<<<blocks, kBlockSize, 0, stream>>>(search, responses, links);
  if (outputs != nullptr) follow_links<<<blocks, kBlockSize, 0, stream>>>(search, links, outputs);
  check_launch();
}

}  // namespace bfs::cuda
