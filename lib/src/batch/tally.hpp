// Adds up what each source gives to a node or an arc. Each term is first rounded to a fixed point,
// so the sum cannot depend on the order of the sources, or on who searched them.

#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "bfs/betweenness.hpp"

namespace bfs {

/// Up to 2^16 terms, each below 2^32.
class Terms {
 public:
  /// Adding a large constant rounds a number to that constant's last place, and leaves it as an
  /// integer in the low bits. A second constant does the same for what was rounded away.
  void add(double term) {
    const double coarse = term + kCoarse;
    const double fine = (term - (coarse - kCoarse)) + kFine;
    high_ += std::bit_cast<std::int64_t>(coarse) - std::bit_cast<std::int64_t>(kCoarse);
    low_ += std::bit_cast<std::int64_t>(fine) - std::bit_cast<std::int64_t>(kFine);
  }

  void add_to(ExactSum& sum) const { sum.units += (ExactSum::Units{high_} << 44) + low_; }

 private:
  static constexpr double kCoarse = 0x1.8p38;  // its last place is 2^-14
  static constexpr double kFine = 0x1.8p-6;    // and this one's 2^-58

  std::int64_t high_ = 0;
  std::int64_t low_ = 0;
};

/// Squares are summed in this unit, which keeps them within the range of a term.
inline constexpr double kSquareUnit = 0x1p31;

/// One thread's sums, for each node or each arc.
class Tally {
 public:
  Tally(std::size_t size, const BetweennessOptions& asked)
      : options(asked), sums(size), squares(asked.with_errors ? size : 0) {}

  /// A node's term, from the number of targets whose paths run through it.
  [[nodiscard]] double node_term(double dependency, bool is_source) const {
    if (!options.with_endpoints) return is_source ? 0 : dependency;
    return is_source ? std::round(dependency) : dependency + 1;
  }

  void add(std::size_t i, std::span<const double> terms) {
    Terms all;
    for (const double term : terms) all.add(term);
    all.add_to(sums[i]);
    if (!options.with_errors) return;
    Terms squared;
    for (const double term : terms) squared.add(term * term / kSquareUnit);
    squared.add_to(squares[i]);
  }

  void add(std::size_t i, double term) { add(i, {&term, 1}); }

  BetweennessOptions options;
  std::vector<ExactSum> sums;
  std::vector<ExactSum> squares;
};

}  // namespace bfs
