#include "core/maths.hpp"

#include <numbers>

namespace laglab {

namespace {

constexpr int mantissa_bits = 52;
constexpr int exponent_bias = 1023;

double power_of_two(std::int64_t exponent) {
  return std::bit_cast<double>((exponent + exponent_bias) << mantissa_bits);
}

}  // namespace

double natural_log(double value) {
  // With the mantissa m between 0.71 and 1.42, the series of log m = 2 atanh((m - 1) / (m + 1))
  // gains five bits a term.
  const std::int64_t exponent =
      (std::bit_cast<std::int64_t>(value * std::numbers::sqrt2) >> mantissa_bits) - exponent_bias;
  const double mantissa = value * power_of_two(-exponent);
  const double ratio = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int odd = 17; odd >= 1; odd -= 2) series = series * (ratio * ratio) + 1.0 / odd;
  return 2 * ratio * series + static_cast<double>(exponent) * std::numbers::ln2;
}

double natural_exp(double power) {
  // What whole doublings leave is within 0.35 of 0, where 12 terms reach a double's precision.
  const int doublings = nearest(power * std::numbers::log2e);
  const double rest = power - doublings * std::numbers::ln2;
  double series = 1;
  for (int term = 12; term >= 1; --term) series = 1 + series * (rest / term);
  return series * power_of_two(doublings);
}

}  // namespace laglab
