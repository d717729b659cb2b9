#include <mutex>

#include "base/buffer.hpp"
#include "base/parallel.hpp"
#include "batch/bounds.hpp"

namespace bfs {
namespace {

class HostBounds final : public Bounds {
 public:
  explicit HostBounds(std::span<const EdgeCount> offsets)
      : offsets_(offsets.data()), bounds_(offsets.size() - 1) {
    for_each_index(static_cast<NodeId>(bounds_.size()), kPiece,
                   [&](NodeId v) { bounds_[v] = first_bounds(offsets_, v); });
  }

  Pick farthest(SearchEngine& forward) override {
    return over_nodes(FarthestPass{forward.visits().data()});
  }

  Findings narrow(SearchEngine& forward, SearchEngine& backward, const Narrowing& known) override {
    return over_nodes(NarrowingPass{offsets_, forward.visits().data(), backward.visits().data(),
                                    bounds_.data(), known});
  }

  std::vector<Candidate> candidates(Depth longest, NodeId most) override {
    std::vector<Candidate> listed;
    listed.reserve(most);
    for (NodeId v = 0; v < bounds_.size(); ++v) {
      if (bounds_[v].upper > longest)
        listed.push_back({v, bounds_[v].upper, bounds_[v].from_center});
    }
    return listed;
  }

 private:
  static constexpr std::size_t kPiece = 4 * kNodesPerPiece;

  template <class Pass>
  Pass::Result over_nodes(const Pass& pass) {
    typename Pass::Result all;
    std::mutex mutex;
    for_each_piece(bounds_.size(), kPiece, [&](std::size_t first, std::size_t last) {
      const Pass own_pass = pass;  // which the compiler then knows that the bounds do not overlap
      typename Pass::Result own;
      for (auto v = static_cast<NodeId>(first); v < last; ++v) own_pass(v, own);
      const std::scoped_lock lock(mutex);
      all.add(own);
    });
    return all;
  }

  const EdgeCount* offsets_;
  Buffer<NodeBounds> bounds_;
};

}  // namespace

std::unique_ptr<Bounds> make_host_bounds(std::span<const EdgeCount> offsets) {
  return std::make_unique<HostBounds>(offsets);
}

}  // namespace bfs
