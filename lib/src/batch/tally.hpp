// Adds up what each source gives to a node or an arc. Each term is first rounded to a fixed point,
// so the sum cannot depend on the order of the sources, or on who searched them.

#pragma once

#include <cstdint>
#include <cstring>
#include <span>

#include "batch/wide_number.hpp"
#include "bfs/betweenness.hpp"

namespace bfs {

/// A sum of terms, each below 2^32, in two parts that need no carry between them.
struct Terms {
  static constexpr std::size_t kMost = 1 << 16;

  /// Adding a large constant rounds a number to that constant's last place, and leaves it as an
  /// integer in the low bits. A second constant does the same for what was rounded away.
  BFS_HOST_DEVICE void add(double term) {
    constexpr double kCoarse = 0x1.8p38;  // its last place is 2^-14
    constexpr double kFine = 0x1.8p-6;    // and this one's 2^-58
    const double coarse = term + kCoarse;
    const double fine = (term - (coarse - kCoarse)) + kFine;
    high += bits_of(coarse) - bits_of(kCoarse);
    low += bits_of(fine) - bits_of(kFine);
  }

  /// Squares are summed in this unit, which keeps them within the range of a term.
  static constexpr double kSquareUnit = 0x1p31;
  BFS_HOST_DEVICE void add_square(double term) { add(product(term, term / kSquareUnit)); }

  void add_to(ExactSum& sum) const { sum.units += (ExactSum::Units{high} << 44) + low; }

  BFS_HOST_DEVICE static std::int64_t bits_of(double number) {
    std::int64_t bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    return bits;
  }

  std::int64_t high = 0;
  std::int64_t low = 0;
};

/// A node's term, from the number of targets whose paths run through it.
BFS_HOST_DEVICE inline double node_term(double dependency, bool is_source, bool with_endpoints) {
  if (!with_endpoints) return is_source ? 0 : dependency;
  return is_source ? std::round(dependency) : dependency + 1;
}

/// The sums of one thread or device, for each node or each arc.
struct Tally {
  Tally(std::size_t size, const BetweennessOptions& asked)
      : options(asked), sums(size), squares(asked.with_errors ? size : 0) {}

  void add(std::size_t i, std::span<const double> terms) {
    Terms all;
    for (const double term : terms) all.add(term);
    all.add_to(sums[i]);
    if (!options.with_errors) return;
    Terms squared;
    for (const double term : terms) squared.add_square(term);
    squared.add_to(squares[i]);
  }

  void add(std::size_t i, double term) { add(i, {&term, 1}); }
  void add(const Tally& other);

  BetweennessOptions options;
  std::vector<ExactSum> sums;
  std::vector<ExactSum> squares;
};

}  // namespace bfs
