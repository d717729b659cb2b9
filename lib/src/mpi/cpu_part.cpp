// A rank's levels on its CPU threads. They are those of one process, on a range of the nodes.

#include <bit>

#include "base/parallel.hpp"
#include "graph/csr.hpp"
#include "mpi/part_engine.hpp"
#include "search/cpu/bottom_up.hpp"
#include "search/cpu/top_down.hpp"
#include "search/key.hpp"

namespace bfs::mpi {
namespace {

class CpuPart final : public PartEngine {
 public:
  explicit CpuPart(const GraphPart& part)
      : part_(part),
        visits_(part.rows.node_count()),
        top_down_(part.rows, visits_, part.first, part.all_nodes()),
        bottom_up_(part.rows.in(), visits_, part.first, part.all_nodes()) {
    info.threads = thread_count();
  }

  FrontierSize start(std::span<const NodeId> sources) override {
    const ThreadScope scope(info.threads);
    if (has_pulled_ && ++searches_up_ == 2) bottom_up_.copy_heads();
    has_pulled_ = is_bitmap_current_ = false;
    for_each_piece(visits_.size(), 1 << 14, [&](std::size_t first, std::size_t last) {
      std::fill(visits_.data() + first, visits_.data() + last, std::bit_cast<Visit>(kUnseen));
    });
    for (const NodeId source : sources) visits_[source] = {part_.first + source, 0};
    top_down_.assign(sources);
    return end_push();
  }

  std::span<const Edge> push(Depth depth) override {
    is_bitmap_current_ = false;
    top_down_.advance(depth);
    return top_down_.leaving_edges();
  }

  void claim(std::span<const Edge> arcs, Depth depth) override {
    top_down_.claim_arrived(arcs, depth);
  }

  FrontierSize end_push() override { return {top_down_.nodes(), top_down_.edges()}; }

  NodeId pull(Depth depth, const Join& join) override {
    const ThreadScope scope(info.threads);
    if (!is_bitmap_current_) bottom_up_.load({}, {});
    has_pulled_ = is_bitmap_current_ = true;
    if (join) join(bottom_up_.reached_anywhere());
    return bottom_up_.advance(depth);
  }

  EdgeCount list() override {
    top_down_.assign_difference(bottom_up_.reached(), bottom_up_.reached_before());
    return top_down_.edges();
  }

  bool has_reached(NodeId own) override { return visits_[own].reached(); }
  std::span<const Visit> visits() override { return visits_; }

 private:
  GraphPart part_;
  Buffer<Visit> visits_;
  cpu::TopDown top_down_;
  cpu::BottomUp bottom_up_;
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
