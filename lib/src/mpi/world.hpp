// The ranks of a job, and MPI's collectives in the forms that are used here. Data of any length
// goes in pieces that an int can count.
//
// A rank that fails stops making those calls, and the others would wait for it. So each call first
// asks whether all are still there, and the failed rank answers that question from leave().

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "base/peers.hpp"

namespace bfs::mpi {

/// Another rank has failed, and says why.
class PeerFailed : public std::exception {
 public:
  explicit PeerFailed(int exit_status) : status(exit_status) {}
  int status;
};

class World final : public Peers {
 public:
  World(int& argc, char**& argv);
  ~World() override;

  /// Among the ranks on this host.
  [[nodiscard]] unsigned host_rank() const { return host_rank_; }

  /// Its share of the host's cores, unless OMP_NUM_THREADS says otherwise.
  [[nodiscard]] unsigned threads() const { return threads_; }

  /// Throws PeerFailed if a rank has left.
  void agree() const override;

  [[nodiscard]] std::vector<std::uint64_t> from_each(std::uint64_t value) const override;
  void sum_each(std::span<std::uint64_t> values) const override;
  void broadcast(std::span<std::byte> bytes, unsigned from) const override;

  /// Ends this rank's part with an exit status, and returns the job's. Of the ranks that failed,
  /// the lowest calls `explain`.
  int leave(int status, const std::function<void()>& explain) const;

  /// Runs `work` with no questions between its calls, which halves their time. A failure in it
  /// aborts the job.
  template <class Work>
  void in_lockstep(const Work& work) {
    agree();
    is_in_lockstep_ = true;
    work();
    is_in_lockstep_ = false;
  }

  /// Rank r has the words from bounds[r] to bounds[r + 1]. Afterwards all have all.
  void join(std::span<std::uint64_t> words, std::span<const int> bounds) const;

  /// Sends each item to the rank owner(item), which gets them in some calls of receive(items).
  template <class Item, class Owner, class Receive>
  void deliver(std::span<const Item> items, const Owner& owner, const Receive& receive) const {
    static_assert(sizeof(Item) == sizeof(std::uint64_t));
    Buffer<Item> sorted;
    Buffer<Item> arrived;
    for (bool goes_on = true; goes_on;) {
      const std::span<const Item> round = items.first(std::min(items.size(), items_in_round()));
      items = items.subspan(round.size());
      std::vector<int> starts(size_ + 1);
      std::vector<unsigned> owners(round.size());
      for (std::size_t i = 0; i < round.size(); ++i) ++starts[(owners[i] = owner(round[i])) + 1];
      std::partial_sum(starts.begin(), starts.end(), starts.begin());
      sorted.resize(round.size());
      std::vector<std::size_t> next(starts.begin(), starts.end());
      for (std::size_t i = 0; i < round.size(); ++i) sorted[next[owners[i]]++] = round[i];

      goes_on = !items.empty();
      const std::vector<int> arrivals = announce(starts, goes_on);
      arrived.resize(static_cast<std::size_t>(arrivals.back()));
      swap_items(sorted.data(), starts, arrived.data(), arrivals);
      if (!arrived.empty()) receive(std::span<const Item>(arrived));
    }
  }

  /// On the leader every rank's items, and elsewhere none.
  template <class Item>
  [[nodiscard]] std::vector<Item> gathered(const std::vector<Item>& items) const {
    std::vector<Item> all;
    funnel(std::span(items),
           [&](auto piece) { all.insert(all.end(), piece.begin(), piece.end()); });
    return all;
  }

 private:
  [[nodiscard]] std::size_t items_in_round() const;

  /// Returns where each rank's items start among those that come here, and sets `goes_on` if any
  /// rank has.
  std::vector<int> announce(const std::vector<int>& starts, bool& goes_on) const;
  void swap_items(const void* sent, const std::vector<int>& starts, void* arrived,
                  const std::vector<int>& arrivals) const;
  void to_leader(unsigned from, const void* sent, void* arrived, std::size_t bytes) const override;

  unsigned host_rank_ = 0;
  unsigned threads_ = 1;
  bool is_in_lockstep_ = false;
};

}  // namespace bfs::mpi
