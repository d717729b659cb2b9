// The ranks that share a job. Every one of them must make the same calls in the same order.
//
// This class is a process that works alone, and mpi::World is one rank of many. So code that is
// written for ranks serves a single process too, which links no MPI.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/buffer.hpp"

namespace bfs {

class Peers {
 public:
  Peers() = default;
  Peers(const Peers&) = delete;
  Peers& operator=(const Peers&) = delete;
  virtual ~Peers() = default;

  static const Peers& alone() {
    static const Peers kAlone;
    return kAlone;
  }

  [[nodiscard]] unsigned rank() const { return rank_; }
  [[nodiscard]] unsigned size() const { return size_; }
  [[nodiscard]] bool leads() const { return rank_ == 0; }

  /// Waits for all ranks. Throws if one has failed.
  virtual void agree() const {}

  [[nodiscard]] virtual std::vector<std::uint64_t> from_each(std::uint64_t value) const {
    return {value};
  }
  [[nodiscard]] std::uint64_t most(std::uint64_t value) const {
    return std::ranges::max(from_each(value));
  }

  /// Modulo 2^64.
  virtual void sum_each(std::span<std::uint64_t> /*values*/) const {}
  [[nodiscard]] std::uint64_t sum(std::uint64_t value) const {
    sum_each({&value, 1});
    return value;
  }

  virtual void broadcast(std::span<std::byte> /*bytes*/, unsigned /*from*/) const {}

  /// The leader gets every rank's items, in order, in some calls of receive(items).
  template <class Item, class Receive>
  void funnel(std::span<const Item> items, const Receive& receive) const {
    constexpr std::size_t kPiece = (4 << 20) / sizeof(Item);
    const std::vector<std::uint64_t> sizes = from_each(items.size());
    Buffer<Item> piece(leads() ? std::min<std::size_t>(kPiece, std::ranges::max(sizes)) : 0);
    if (leads()) receive(items);
    for (unsigned from = 1; from < size_; ++from) {
      for (std::size_t first = 0; first < sizes[from]; first += kPiece) {
        const std::size_t count = std::min<std::size_t>(kPiece, sizes[from] - first);
        to_leader(from, rank_ == from ? &items[first] : nullptr, piece.data(),
                  count * sizeof(Item));
        if (leads()) receive(std::span<const Item>(piece.data(), count));
      }
    }
  }

 protected:
  unsigned rank_ = 0;
  unsigned size_ = 1;

 private:
  virtual void to_leader(unsigned /*from*/, const void* /*sent*/, void* /*arrived*/,
                         std::size_t /*bytes*/) const {}
};

}  // namespace bfs
