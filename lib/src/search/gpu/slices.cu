#include <algorithm>
#include <cub/block/block_radix_sort.cuh>

#include "search/gpu/slices.cuh"

namespace bfs::cuda {
namespace {

/// The first of `from` to `to` - 1 that passes a test which all later ones pass too, or else `to`.
template <class Test>
__device__ unsigned first_that(unsigned from, unsigned to, const Test& passes) {
  while (from < to) {
    const unsigned middle = from + (to - from) / 2;
    passes(middle) ? to = middle : from = middle + 1;
  }
  return from;
}

/// blockIdx.x is the slice, and blockIdx.y the round. A round's arcs are sorted by their sources,
/// so that the lanes of a warp read neighboring words of the bitmap, which lie in different banks.
__global__ void __launch_bounds__(kSearchBlockSize) pack_arcs(SlicesView slices) {
  constexpr unsigned kNoArc = kNodesInWord;  // from a bit that no node has
  using Sort = cub::BlockRadixSort<unsigned, kSearchBlockSize, 4>;
  __shared__ Sort::TempStorage scratch;
  const Slice slice = slices.own();
  const auto pack = [&](EdgeCount arc) {
    if (arc >= slices.in.begin(slice.end)) return kNoArc;
    const NodeId source = slices.in.neighbors[arc];
    const NodeId target =
        first_that(slice.start, slice.end, [&](NodeId v) { return slices.in.end(v) > arc; });
    const unsigned owner =
        first_that(0, slices.count, [&](unsigned i) { return slices.starts[i + 1] > source; });
    return PackedArc::of(bit_of(source, owner),
                         bit_of(target, blockIdx.x) - slice.first_word * kWarpSize);
  };
  const EdgeCount arc =
      slices.in.begin(slice.start) + (blockIdx.y * kArcsInRound + 4 * threadIdx.x);
  unsigned arcs[] = {pack(arc), pack(arc + 1), pack(arc + 2), pack(arc + 3)};
  Sort(scratch).SortBlockedToStriped(arcs, PackedArc::kWordShift);
  slices.own_arcs(blockIdx.y) = {arcs[0], arcs[1], arcs[2], arcs[3]};
  if (blockIdx.y == 0 && threadIdx.x < slice.bits / kWarpSize)
    slices.first_nodes[slice.first_word + threadIdx.x] = slice.node_of(threadIdx.x * kWarpSize);
}

}  // namespace

Slices::Slices(const Context& context, const SlicePlan& plan, const SlicesView& view)
    : starts_(upload(context, plan.starts)),
      arcs_(context, std::size_t{view.count} * view.rounds * kSearchBlockSize),
      first_nodes_(context, view.words),
      view_(view) {
  view_.starts = starts_.raw();
  view_.arcs = arcs_.raw();
  view_.first_nodes = first_nodes_.raw();
  pack_arcs<<<dim3(view.count, view.rounds), kSearchBlockSize, 0, context.stream()>>>(view_);
  check_launch();
}

std::shared_ptr<const Slices> Slices::cut(const Context& context, const DeviceCsr& csr,
                                          unsigned blocks) {
  constexpr unsigned kEndWords = 5;  // that a slice fills only in part, or that pad the bitmap
  constexpr std::size_t kSpareBytes = 1 << 20;
  const NodeId nodes = csr.node_count();
  const EdgeCount most_arcs = EdgeCount{blocks} * kMostRounds * kArcsInRound;
  if (csr.arc_count() == 0 || csr.arc_count() > most_arcs || csr.host_row_bytes != 0 ||
      nodes / kNodesInWord + blocks > kMostFrontierWords)
    return nullptr;
  const auto plan = SlicePlan::of(download(context, csr.in.offsets.data(), nodes + 1), blocks);
  if (plan.rounds == 0) return nullptr;

  SlicesView view{};
  view.in = RowsView::of(csr.in);
  view.count = static_cast<unsigned>(plan.starts.size() - 1);
  view.rounds = plan.rounds;
  view.words = ceil_div(nodes / kNodesInWord + view.count, 4U) * 4;
  for (unsigned i = 0; i < view.count; ++i) {
    const unsigned words = (plan.starts[i + 1] - plan.starts[i]) / kNodesInWord + kEndWords;
    view.most_bits = std::max(view.most_bits, words * kWarpSize);
  }
  const std::size_t arc_bytes = sizeof(unsigned) * kArcsInRound * view.count * view.rounds;
  if (view.shared_bytes() > context.card().max_shared_bytes_per_block ||
      !context.has_room(arc_bytes + 2 * search_bytes(nodes) + kSpareBytes))
    return nullptr;
  return std::make_shared<const Slices>(context, plan, view);
}

}  // namespace bfs::cuda
