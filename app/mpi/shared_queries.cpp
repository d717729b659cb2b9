// Shares many searches among ranks that each hold the whole graph. In each round, every rank takes
// an equal number of the queries, and the first rank gathers the results in their order.

#include <algorithm>

#include "base/arithmetic.hpp"
#include "bfs/error.hpp"
#include "mpi/rank_team.hpp"

namespace bfs::app {
namespace {

class SharedQueries final : public BatchQueries {
 public:
  SharedQueries(const mpi::World& world, const Graph& graph, const BatchOptions& options)
      : BatchQueries(graph, reporting_to(this, options)),
        world_(world),
        progress_(options.progress),
        shape_(mix(graph.arc_count()) + graph.node_count()),
        nodes_(graph.node_count()) {}

  Centralities centrality(std::span<const NodeId> sources, Depth max_depth) override {
    Centralities all;
    in_rounds(sources, kMostInRound, [&](std::span<const NodeId> own) {
      const Centralities found = searcher.centrality(own, max_depth);
      append(all.by_source, world_.gathered(found.by_source));
      all.histogram.resize(std::max(all.histogram.size(), found.histogram.size()));
      for (std::size_t i = 0; i < found.histogram.size(); ++i)
        all.histogram[i] += found.histogram[i];
      return kMostInRound;
    });
    all.histogram.resize(world_.most(all.histogram.size()));
    world_.sum_each(all.histogram);
    return all;
  }

  Betweenness betweenness(std::span<const NodeId> sources,
                          const BetweennessOptions& options) override {
    Betweenness all = searcher.betweenness({}, options);
    in_rounds(sources, sources.size(), [&](std::span<const NodeId> own) {
      const Betweenness found = searcher.betweenness(own, options);
      add_up(all.sums, found.sums);
      add_up(all.squares, found.squares);
      return sources.size();
    });
    return all;
  }

  std::vector<Depth> pair_distances(std::span<const Pair> pairs) override {
    std::vector<Depth> all;
    in_rounds(pairs, kMostInRound, [&](std::span<const Pair> own) {
      append(all, world_.gathered(searcher.pair_distances(own)));
      return kMostInRound;
    });
    return all;
  }

  void distances(std::span<const NodeId> sources, const Receiver<Distance>& receive,
                 Depth max_depth) override {
    stream(sources, receive,
           [&](auto own, const auto& keep) { searcher.distances(own, keep, max_depth); });
  }

  void paths(std::span<const Pair> pairs, const Receiver<NodeId>& receive) override {
    stream(pairs, receive, [&](auto own, const auto& keep) { searcher.paths(own, keep); });
  }

 private:
  static constexpr std::size_t kMostInRound = 1 << 15;  // for each rank

  /// The leader's own progress stands for that of all.
  static BatchOptions reporting_to(const SharedQueries* self, BatchOptions options) {
    options.progress = [self](std::uint64_t done, std::uint64_t /*total*/) {
      const std::uint64_t of_all = std::min(self->total_, self->done_ + done * self->world_.size());
      return !self->progress_ || self->progress_(of_all, self->total_);
    };
    return options;
  }

  template <class T>
  static void append(std::vector<T>& all, const std::vector<T>& more) {
    all.insert(all.end(), more.begin(), more.end());
  }

  /// On the leader.
  void add_up(std::vector<ExactSum>& all, std::span<const ExactSum> own) const {
    std::size_t next = 0;
    world_.funnel(own, [&](std::span<const ExactSum> piece) {
      for (const ExactSum sum : piece) all[next++ % all.size()].units += sum.units;
    });
  }

  /// work(own queries) returns how many each rank should take next.
  template <class Query, class Work>
  void in_rounds(std::span<const Query> queries, std::size_t most, const Work& work) {
    if (const std::uint64_t job = mix(shape_) + queries.size(); world_.most(job) != job) {
      throw InputError("the ranks see different files by the same names");
    }
    for (done_ = 0, total_ = queries.size(); done_ < total_;) {
      const std::size_t count = std::min<std::size_t>(total_ - done_, most * world_.size());
      const auto first = ceil_div<std::size_t>(count * world_.rank(), world_.size());
      const auto last = ceil_div<std::size_t>(count * (world_.rank() + 1), world_.size());
      most = work(queries.subspan(done_ + first, last - first));
      done_ += count;
    }
  }

  /// A list may be as long as the graph, so rounds start small, and grow while the lists are short.
  template <class Query, class Entry, class Search>
  void stream(std::span<const Query> queries, const Receiver<Entry>& receive,
              const Search& search) {
    constexpr std::size_t kMostEntries = 1 << 26;  // that the leader should hold
    const auto affordable = [&](std::size_t longest) {
      return std::clamp<std::size_t>(kMostEntries / world_.size() / (longest + 1), 1, kMostInRound);
    };
    std::size_t longest = 0;
    in_rounds(queries, affordable(nodes_), [&](std::span<const Query> own) {
      std::vector<std::size_t> sizes;
      std::vector<Entry> entries;
      search(own, [&](std::size_t /*position*/, std::span<const Entry> list) {
        sizes.push_back(list.size());
        entries.insert(entries.end(), list.begin(), list.end());
        longest = std::max(longest, list.size());
      });
      sizes = world_.gathered(sizes);
      entries = world_.gathered(entries);
      for (std::size_t i = 0, at = 0; i < sizes.size(); at += sizes[i++]) {
        receive(done_ + i, std::span(entries).subspan(at, sizes[i]));
      }
      return std::min(affordable(world_.most(longest)), 2 * world_.most(own.size()));
    });
  }

  const mpi::World& world_;
  std::function<bool(std::uint64_t, std::uint64_t)> progress_;
  std::uint64_t shape_;
  NodeId nodes_;
  std::uint64_t done_ = 0;
  std::uint64_t total_ = 0;
};

}  // namespace

std::unique_ptr<BatchQueries> RankTeam::share(const Graph& graph,
                                              const BatchOptions& options) const {
  return std::make_unique<SharedQueries>(world_, graph, options);
}

}  // namespace bfs::app
