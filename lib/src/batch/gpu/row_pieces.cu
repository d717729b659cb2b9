#include "batch/gpu/row_pieces.cuh"

namespace bfs::cuda {
namespace {

__global__ void list_later_pieces(PiecesView view, uint2* later, unsigned* count) {
  const auto v = static_cast<NodeId>(thread_in_grid());
  if (v >= view.nodes || view.rows.degree(v) <= view.piece_arcs) return;
  const auto pieces = static_cast<unsigned>((view.rows.degree(v) - 1) / view.piece_arcs);
  uint2* const own = later + atomicAdd(count, pieces);
  for (unsigned i = 0; i < pieces; ++i) own[i] = {v, i + 1};
}

}  // namespace

RowPieces::RowPieces(const Context& context, const DeviceRows& rows, unsigned piece_arcs)
    : later_(context, rows.neighbors.size() / piece_arcs),
      view_{RowsView::of(rows), static_cast<NodeId>(rows.offsets.size() - 1), piece_arcs,
            later_.raw(), 0} {
  const DeviceVector<unsigned> count(context, 1);
  fill(count, 0, context.stream());
  list_later_pieces<<<blocks_for(view_.nodes), kBlockSize, 0, context.stream()>>>(
      view_, later_.raw(), count.raw());
  check_launch();
  view_.later_count = download_one(context, count.raw());
}

}  // namespace bfs::cuda
