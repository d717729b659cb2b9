#pragma once

#include <cmath>
#include <utility>

namespace bfs {

/// Past this, a double is too narrow for a count of paths or for its inverse.
inline constexpr double kMostPathsInDouble = 0x1p900;

/// A positive number or zero, with a double's digits and no limit on its exponent. Within a
/// double's range it rounds exactly as a double does, so the two give the same results.
class WideNumber {
 public:
  WideNumber() = default;
  explicit WideNumber(double value) : WideNumber(value, 0) {}

  WideNumber& operator+=(WideNumber other) {
    if (other.steps_ > steps_) std::swap(*this, other);
    if (other.steps_ == steps_) {
      digits_ += other.digits_;
    } else if (other.steps_ + 1 == steps_) {  // anything smaller is lost in the rounding
      digits_ += other.digits_ / kStep;
    }
    return *this = {digits_, steps_};
  }

  friend WideNumber inverse(WideNumber number) {
    return {kStep / number.digits_, -number.steps_ - 1};
  }

  friend double product(WideNumber a, WideNumber b) {
    return a.digits_ == 0 || b.digits_ == 0
               ? 0
               : std::ldexp(a.digits_ * b.digits_, (a.steps_ + b.steps_) * kStepBits);
  }

  friend bool is_large(WideNumber number) {
    return product(number, WideNumber(1)) > kMostPathsInDouble;
  }

 private:
  static constexpr int kStepBits = 256;
  static constexpr double kStep = 0x1p256;
  static constexpr int kStepsOfZero = -(1 << 28);

  WideNumber(double digits, int steps)
      : digits_(digits < kStep ? digits : digits / kStep),
        steps_(digits == 0 ? kStepsOfZero : steps + (digits < kStep ? 0 : 1)) {}

  double digits_ = 0;         // from 1 to below kStep, or 0
  int steps_ = kStepsOfZero;  // the number is digits_ * kStep^steps_
};

inline double inverse(double number) { return 1 / number; }
inline double product(double a, double b) { return a * b; }
inline bool is_large(double number) { return number > kMostPathsInDouble; }

}  // namespace bfs
