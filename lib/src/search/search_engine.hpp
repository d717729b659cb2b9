#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bfs/search.hpp"
#include "graph/graph_facts.hpp"

namespace bfs {

/// One stretch of a search: on a GPU between two grid barriers, and among ranks a level.
struct SearchPhase {
  std::string move;
  Depth depth;  ///< of the frontier that it started from
  double ms;
  std::uint64_t exchanged_bytes = 0;
};

/// The query with its sources ascending and distinct, and no blocked target. Throws InputError.
Query checked_query(Query query, NodeId node_count);

/// Device::automatic keeps single searches of a smaller graph on the CPU. They take milliseconds
/// there, and starting CUDA takes a third of a second.
inline constexpr EdgeCount kLargeGraphArcs = 1 << 22;

/// What a Searcher runs on: there is one for the CPU, one for the GPU, and one for many ranks.
class SearchEngine {
 public:
  static std::unique_ptr<SearchEngine> create(const Graph& graph, const SearcherOptions& options);

  static Searcher wrap(std::shared_ptr<SearchEngine> engine) { return Searcher(std::move(engine)); }
  static SearchEngine& of(const Searcher& searcher) { return *searcher.engine_; }

  SearchEngine(const SearchEngine&) = delete;
  SearchEngine& operator=(const SearchEngine&) = delete;
  virtual ~SearchEngine() = default;

  /// Another engine on the same prepared graph.
  [[nodiscard]] virtual std::unique_ptr<SearchEngine> fork() const = 0;

  [[nodiscard]] NodeId node_count() const { return node_count_; }

  double search(const Query& query) { return run(checked_query(query, node_count_)); }
  virtual std::span<const Visit> visits() = 0;
  virtual std::span<const std::int8_t> outputs() = 0;

  /// How many nodes the last search reached at each depth.
  virtual std::vector<NodeId> level_sizes() { return bfs::level_sizes(visits()); }

  /// The first phases of the last search.
  virtual std::vector<SearchPhase> phases() { return {}; }

  SearcherInfo info;

 protected:
  explicit SearchEngine(NodeId node_count) : node_count_(node_count) {}

 private:
  virtual double run(const Query& query) = 0;

  NodeId node_count_;
};

}  // namespace bfs
