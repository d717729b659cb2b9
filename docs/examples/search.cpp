// Prints a shortest path between two nodes of a graph file.  Usage: search GRAPH FROM TO

#include <bfs/error.hpp>
#include <bfs/graph_file.hpp>
#include <bfs/search.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 4) return 2;
  const bfs::GraphFile file = bfs::read_graph(argv[1]);
  const bfs::NodeId from = file.labels.find(argv[2]);
  const bfs::NodeId to = file.labels.find(argv[3]);
  if (from == bfs::kNoNode || to == bfs::kNoNode) throw bfs::InputError("no such node");

  // Searching backwards leaves each node's parent pointing the way on.
  bfs::Searcher searcher(file.graph.reversed());
  searcher.search({.sources = {to}, .target = from});
  const auto visits = searcher.visits();
  if (!visits[from].reached()) return 1;

  for (bfs::NodeId v = from; v != to; v = visits[v].parent) std::cout << file.labels[v] << " -> ";
  std::cout << file.labels[to] << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
