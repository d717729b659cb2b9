// The arithmetic of path counts, which every method of betweenness follows to the last bit.

#pragma once

#include <cmath>

#include "base/host_device.hpp"

namespace bfs {

/// A sum along a row adds up each piece of so many arcs in order, and then the pieces in order. So
/// it always rounds alike, and a GPU can still give a hub's row to many warps.
inline constexpr unsigned kArcsInPiece = 256;

/// Past this, a double is too narrow for a count of paths or for its inverse.
inline constexpr double kMostPathsInDouble = 0x1p900;

/// A positive number or zero, with a double's digits and no limit on its exponent. Within a
/// double's range it rounds exactly as a double does, so the two give the same results.
class WideNumber {
 public:
  WideNumber() = default;
  BFS_HOST_DEVICE explicit WideNumber(double value) : WideNumber(value, 0) {}

  BFS_HOST_DEVICE WideNumber& operator+=(WideNumber other) {
    const WideNumber larger = other.steps_ > steps_ ? other : *this;
    const WideNumber smaller = other.steps_ > steps_ ? *this : other;
    const int gap = larger.steps_ - smaller.steps_;
    if (gap > 1) return *this = larger;  // the smaller is lost in the rounding
    const double added = gap == 0 ? smaller.digits_ : smaller.digits_ / kStep;
    return *this = {larger.digits_ + added, larger.steps_};
  }

  BFS_HOST_DEVICE friend WideNumber inverse(WideNumber number) {
    return {kStep / number.digits_, -number.steps_ - 1};
  }

  BFS_HOST_DEVICE friend double product(WideNumber a, WideNumber b) {
    return a.digits_ == 0 || b.digits_ == 0
               ? 0
               : std::ldexp(a.digits_ * b.digits_, (a.steps_ + b.steps_) * kStepBits);
  }

  BFS_HOST_DEVICE friend bool is_large(WideNumber number) {
    return product(number, WideNumber(1)) > kMostPathsInDouble;
  }

 private:
  static constexpr int kStepBits = 256;
  static constexpr double kStep = 0x1p256;
  static constexpr int kStepsOfZero = -(1 << 28);

  BFS_HOST_DEVICE WideNumber(double digits, int steps)
      : digits_(digits < kStep ? digits : digits / kStep),
        steps_(digits == 0 ? kStepsOfZero : steps + (digits < kStep ? 0 : 1)) {}

  double digits_ = 0;         // from 1 to below kStep, or 0
  int steps_ = kStepsOfZero;  // the number is digits_ * kStep^steps_
};

BFS_HOST_DEVICE inline double inverse(double number) { return 1 / number; }
BFS_HOST_DEVICE inline bool is_large(double number) { return number > kMostPathsInDouble; }

BFS_HOST_DEVICE inline double product(double a, double b) {
#ifdef __CUDA_ARCH__
  return __dmul_rn(a, b);  // nvcc would fuse a * b with the next addition, which rounds differently
#else
  return a * b;
#endif
}

}  // namespace bfs
