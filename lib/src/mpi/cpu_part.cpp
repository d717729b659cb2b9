#include <bit>

#include "base/parallel.hpp"
#include "graph/csr.hpp"
#include "mpi/part_engine.hpp"
#include "search/cpu/bottom_up.hpp"
#include "search/cpu/claim.hpp"
#include "search/cpu/frontier.hpp"

namespace bfs::mpi {
namespace {

class CpuPart final : public PartEngine {
 public:
  explicit CpuPart(const GraphPart& part)
      : part_(part),
        threads_(thread_count()),
        visits_(part.rows.node_count()),
        bottom_up_(part.rows.in(), visits_, part.first, part.all_nodes()),
        frontier_(threads_),
        next_(threads_),
        outboxes_(threads_) {
    info.threads = threads_;
  }

  FrontierSize start(std::span<const NodeId> sources) override {
    const ThreadScope scope(threads_);
    if (has_pulled_ && ++searches_up_ == 2) bottom_up_.copy_heads();
    has_pulled_ = is_bitmap_current_ = false;
    for_each_piece(visits_.size(), 1 << 14, [&](std::size_t first, std::size_t last) {
      std::fill(visits_.data() + first, visits_.data() + last, std::bit_cast<Visit>(kUnseen));
    });
    for (const NodeId source : sources) visits_[source] = {part_.first + source, 0};
    next_.share(0).nodes.assign(sources.begin(), sources.end());
    return end_push();
  }

  std::span<const Edge> push(Depth depth) override {
    is_bitmap_current_ = false;
    const unsigned workers = workers_for(frontier_.edges());
    in_parallel(workers, [&](unsigned worker) {
      std::vector<Edge>& outbox = outboxes_[worker].arcs;
      outbox.clear();
      frontier_.for_each_edge(part_.rows.out(), frontier_.cut(worker, workers),
                              frontier_.cut(worker + 1, workers), [&](NodeId parent, NodeId v) {
                                const Edge arc{part_.first + parent, v};
                                part_.owns(v) ? claim_one(arc, depth, worker)
                                              : outbox.push_back(arc);
                              });
    });
    std::vector<Edge>& all = outboxes_[0].arcs;
    for (unsigned i = 1; i < workers; ++i) {
      all.insert(all.end(), outboxes_[i].arcs.begin(), outboxes_[i].arcs.end());
    }
    return all;
  }

  void claim(std::span<const Edge> arcs, Depth depth) override {
    constexpr std::size_t kArcsAhead = 16;
    const unsigned workers = workers_for(arcs.size());
    in_parallel(workers, [&](unsigned worker) {
      const std::size_t last = arcs.size() * (worker + 1) / workers;
      for (std::size_t i = arcs.size() * worker / workers; i < last; ++i) {
        if (i + kArcsAhead < last)
          __builtin_prefetch(&visits_[arcs[i + kArcsAhead].to - part_.first]);
        claim_one(arcs[i], depth, worker);
      }
    });
  }

  FrontierSize end_push() override {
    std::size_t found = 0;
    for (unsigned i = 0; i < threads_; ++i) found += next_.share(i).nodes.size();
    const ThreadScope scope(workers_for(found));
    for_each_index(threads_, 1,
                   [&](unsigned i) { next_.share(i).look_up_rows(part_.rows.out(), 0); });
    next_.close(threads_);
    std::swap(frontier_, next_);
    for (unsigned i = 0; i < threads_; ++i) next_.share(i).nodes.clear();
    return {frontier_.nodes(), frontier_.edges()};
  }

  NodeId pull(Depth depth, const Join& join) override {
    const ThreadScope scope(threads_);
    if (!is_bitmap_current_) bottom_up_.load({}, {});
    has_pulled_ = is_bitmap_current_ = true;
    if (join) join(bottom_up_.reached_anywhere());
    return bottom_up_.advance(depth);
  }

  EdgeCount list() override {
    in_parallel(threads_, [&](unsigned worker) {
      next_.share(worker).list_difference(bottom_up_.reached(), bottom_up_.reached_before(), worker,
                                          threads_);
    });
    return end_push().edges;
  }

  bool has_reached(NodeId own) override { return visits_[own].reached(); }
  std::span<const Visit> visits() override { return visits_; }

 private:
  struct alignas(128) Outbox {
    std::vector<Edge> arcs;
  };

  [[nodiscard]] unsigned workers_for(std::uint64_t items) const {
    constexpr std::uint64_t kFewItems = 2048;
    return items < kFewItems ? 1 : threads_;
  }

  /// The least key stays, and the first claim lists the node.
  void claim_one(Edge arc, Depth depth, unsigned worker) {
    const NodeId own = arc.to - part_.first;
    if (cpu::claim<false>(visits_.data(), {arc.from, own}, depth))
      next_.share(worker).nodes.push_back(own);
  }

  GraphPart part_;
  unsigned threads_;
  Buffer<Visit> visits_;
  cpu::BottomUp bottom_up_;
  cpu::Frontier frontier_;
  cpu::Frontier next_;
  std::vector<Outbox> outboxes_;
  bool is_bitmap_current_ = false;
  bool has_pulled_ = false;
  std::uint64_t searches_up_ = 0;  // only a graph that is searched again and again repays heads
};

}  // namespace

std::unique_ptr<PartEngine> make_cpu_part(const GraphPart& part) {
  const auto scope = threads_for(part.rows.out());
  return std::make_unique<CpuPart>(part);
}

}  // namespace bfs::mpi
