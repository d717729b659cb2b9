// Fits a method of betweenness to the card's memory, and carries its sums over to the host.

#include "base/buffer.hpp"
#include "base/parallel.hpp"
#include "batch/gpu/brandes.cuh"

namespace bfs::cuda {
namespace {

class GpuScorer final : public Scorer {
 public:
  GpuScorer(const DeviceCsr& graph, const BetweennessOptions& options,
            std::function<void()> make_room)
      : graph_(graph),
        make_room_(std::move(make_room)),
        tally_(options.of_edges ? graph.arc_count() : graph.node_count(), options),
        terms_(context(), tally_.sums.size() + tally_.squares.size()) {
    fill(terms_, Terms{}, context().stream());
  }

  Fit prepare(const Setup& setup) override {
    setup_ = setup;
    try {
      setup_.at_once = with_gpu(context(), [&] {
        return uses_lanes() ? make_ready(lanes_, setup) : make_ready(blocks_, setup);
      });
    } catch (const GpuOutOfMemory&) {
      setup_.at_once = 0;
    }
    return {setup_.at_once, setup_.at_once < setup.at_once};
  }

  void add(const Searches& searches, std::span<char> is_added) override {
    with_gpu(context(), [&] {
      for (std::size_t first = 0; first < searches.sources.size();) {
        searches.check_pulse();
        const std::size_t count = add_some(searches.part(first, Terms::kMost, 0));
        std::ranges::fill(is_added.subspan(first, count), 1);
        first += count;
      }
      context().wait();
    });
  }

  Tally finish() override {
    with_gpu(context(), [&] { carry(); });
    return std::move(tally_);
  }

 private:
  /// A method, and what it was made for.
  template <class Method>
  struct Slot {
    std::unique_ptr<Method> method;
    Setup setup{};
  };

  [[nodiscard]] const Context& context() const { return graph_.context; }

  /// One by one, a pass has a single lane.
  [[nodiscard]] bool uses_lanes() const {
    return setup_.method != BatchMethod::side_by_side && !has_overflowed_;
  }

  /// Returns how many sources it takes at once.
  template <class Method>
  std::size_t make_ready(Slot<Method>& slot, Setup setup) {
    if (slot.method && setup.at_once <= slot.setup.at_once &&
        setup.level_size / 2 <= slot.setup.level_size)
      return setup.at_once;
    slot.method.reset();
    const auto make = [&](std::size_t at_once) {
      setup.at_once = at_once;
      slot = {std::make_unique<Method>(graph_, setup), setup};
    };
    return most_that_fit(setup.at_once, make, [&] {
      make_room_();
      lanes_ = {};
      blocks_ = {};
    });
  }

  /// Adds the first of the sources, and returns how many.
  std::size_t add_some(Searches searches) {
    if (!uses_lanes()) setup_.at_once = make_ready(blocks_, setup_);
    searches = searches.part(0, uses_lanes() ? setup_.at_once : blocks_.method->most_sources(), 0);
    if (uncarried_ + searches.sources.size() > Terms::kMost) carry();
    uncarried_ += searches.sources.size();
    const TallyView view{terms_.raw(),
                         tally_.options.with_errors ? terms_.raw() + tally_.sums.size() : nullptr,
                         tally_.options.of_edges, tally_.options.with_endpoints};
    if (uses_lanes()) {
      has_overflowed_ = !lanes_.method->add(searches, view);
      return has_overflowed_ ? 0 : searches.sources.size();
    }
    blocks_.method->add(searches.sources, view);
    return searches.sources.size();
  }

  void carry() {
    Buffer<Terms> terms(terms_.size());
    download(context(), terms_.raw(), std::span(terms));
    const std::size_t size = tally_.sums.size();
    for_each_index(terms.size(), 16 * kNodesPerPiece, [&](std::size_t i) {
      terms[i].add_to(i < size ? tally_.sums[i] : tally_.squares[i - size]);
    });
    fill(terms_, Terms{}, context().stream());
    uncarried_ = 0;
  }

  const DeviceCsr& graph_;
  std::function<void()> make_room_;
  Tally tally_;
  DeviceVector<Terms> terms_;  // the sums, and then the squares
  std::size_t uncarried_ = 0;  // sources that are in those
  Setup setup_{};
  bool has_overflowed_ = false;  // only the blocks can count beyond a double
  Slot<BrandesLanes> lanes_;
  Slot<BrandesBlocks> blocks_;
};

}  // namespace

std::unique_ptr<Scorer> make_scorer(const DeviceCsr& graph, const BetweennessOptions& options,
                                    std::function<void()> make_room) {
  return with_gpu(graph.context, [&] {
    return std::make_unique<GpuScorer>(graph, options, std::move(make_room));
  });
}

}  // namespace bfs::cuda
