// Numbers the trees of a forest by size, within the forest's own array, since getting new memory
// from the system would take longer than the work.
//
// An entry below its node is that node's parent. A root has no parent, so its entry is free to
// hold first the root plus the count of its other nodes, and then its number.

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "base/bits.hpp"
#include "base/pages.hpp"
#include "base/parallel.hpp"
#include "base/relaxed.hpp"
#include "graph/components.hpp"

namespace bfs {
namespace {

constexpr std::size_t kEntriesPerTask = 4 * kNodesPerPiece;

/// No node's id has this bit.
constexpr NodeId kNumbered = NodeId{1} << 31;

/// The counts of members in one piece of the array, on their way to the roots.
///
/// Threads would fight over the count of a large component. So a run of one root is added at once,
/// and the lowest root, which is mostly the large one's, is added last of all.
class MemberCounts {
 public:
  struct Run {
    NodeId root = kNoNode;
    NodeId members = 0;
  };

  explicit MemberCounts(std::span<NodeId> up) : up_(up) {}

  void add(Run run) {
    if (run.root == lowest_.root) {
      lowest_.members += run.members;
      return;
    }
    if (run.root < lowest_.root) std::swap(run, lowest_);
    hand_over(run);
  }

  void finish() { hand_over(lowest_); }

 private:
  void hand_over(Run run) {
    if (run.members > 0) std::atomic_ref(up_[run.root]) += run.members;
  }

  std::span<NodeId> up_;
  Run lowest_;
};

/// Points each node at its root, and counts it there.
void count_members(std::span<NodeId> up) {
  for_each_piece(up.size(), kEntriesPerTask, [up](std::size_t first, std::size_t last) {
    MemberCounts counts(up);
    MemberCounts::Run run;
    for (auto v = static_cast<NodeId>(first); v < last; ++v) {
      NodeId above = load_relaxed(up[v]);
      const bool is_member = above < v;
      if (is_member & (above != run.root)) {
        for (NodeId next = load_relaxed(up[above]); next < above; next = load_relaxed(up[above]))
          above = next;
        store_relaxed(up[v], above);
        if (above != run.root) counts.add(std::exchange(run, {above, 0}));
      }
      run.members += is_member ? 1 : 0;
    }
    counts.add(run);
    counts.finish();
  });
}

/// Gives each root its number, and returns the sizes. Most components are tiny, so a counting sort
/// puts those in order, and only the larger ones are compared.
std::vector<NodeId> number_roots(std::span<NodeId> up) {
  constexpr NodeId kLarge = 64;
  std::vector<std::array<NodeId, kLarge>> places(ceil_div(up.size(), kEntriesPerTask));
  const auto size_of = [up](NodeId root) { return up[root] - root + 1; };
  const auto for_each_root = [&](const auto& visit) {
    for_each_piece(up.size(), kEntriesPerTask, [&](std::size_t first, std::size_t last) {
      auto& place_by_size = places[first / kEntriesPerTask];
      for (; first < last; first += kWordBits) {
        const auto is_root = [&](std::size_t i) { return up[first + i] >= first + i; };
        for_each_bit(bits_where(std::min(kWordBits, last - first), is_root), [&](std::size_t i) {
          const auto root = static_cast<NodeId>(first + i);
          visit(root, place_by_size[kLarge - std::min(size_of(root), kLarge)]++);
        });
      }
    });
  };
  for_each_root([](NodeId /*root*/, NodeId /*place*/) {});  // counts each piece's roots by size
  NodeId count = 0;
  for (NodeId rank = 0; rank < kLarge; ++rank) {
    for (auto& own : places) own[rank] = std::exchange(count, count + own[rank]);
  }

  std::vector<NodeId> sizes = large_vector<NodeId>(count);
  std::vector<NodeId> large(places.empty() ? 0 : places.front()[1]);
  const auto number = [&](NodeId root, NodeId place) {
    sizes[place] = size_of(root);
    up[root] = kNumbered | place;
  };
  for_each_root([&](NodeId root, NodeId place) {
    if (place < large.size()) {
      large[place] = root;
    } else {
      number(root, place);
    }
  });
  std::ranges::sort(large, {}, [&](NodeId root) { return std::pair(~size_of(root), root); });
  for (NodeId place = 0; place < large.size(); ++place) number(large[place], place);
  return sizes;
}

}  // namespace

Components number_components(std::vector<NodeId> up) {
  count_members(up);
  std::vector<NodeId> sizes = number_roots(up);
  for_each_index(static_cast<NodeId>(up.size()), kEntriesPerTask, [entries = up.data()](NodeId v) {
    const NodeId root = std::min(v, load_relaxed(entries[v]));
    store_relaxed(entries[v], load_relaxed(entries[root]) & ~kNumbered);
  });
  return {std::move(up), std::move(sizes)};
}

}  // namespace bfs
