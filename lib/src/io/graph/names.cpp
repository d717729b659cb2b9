#include "bfs/names.hpp"

#include "base/parallel.hpp"
#include "io/graph/name_table.hpp"

namespace bfs {

std::vector<std::string_view> number_names(const NamedEnds& ends, std::span<Edge> edges) {
  constexpr std::size_t kEdgesPerTurn = 1 << 13;
  io::NameTable table;
  const auto scope = ThreadScope::for_job(edges.size());
  for_each_piece(edges.size(), kEdgesPerTurn, [&](std::size_t first, std::size_t last) {
    std::vector<std::string_view> ids;
    ids.reserve(2 * (last - first));
    for (std::size_t edge = first; edge < last; ++edge) {
      for (const std::string_view name : ends(edge)) ids.push_back(name);
    }
    table.number(ids, 2 * first, edges.subspan(first, last - first));
  });

  std::vector<NodeId> numbers(table.entries().size(), kNoNode);
  std::vector<std::string_view> names;
  const auto in_order = [&](NodeId entry, std::size_t edge, std::size_t end) {
    if (numbers[entry] == kNoNode) {
      numbers[entry] = static_cast<NodeId>(names.size());
      names.push_back(ends(edge).at(end));
    }
    return numbers[entry];
  };
  for (std::size_t i = 0; i < edges.size(); ++i)
    edges[i] = {in_order(edges[i].from, i, 0), in_order(edges[i].to, i, 1)};
  return names;
}

}  // namespace bfs
