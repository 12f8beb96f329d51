// Random draws with a chosen distribution, the same with every standard library.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/random.hpp"

namespace laglab {

/// A probability held as an integer, in which 0 is never and 1 is always.
class Chance {
 public:
  constexpr Chance() = default;
  constexpr explicit Chance(double probability)
      : threshold_(static_cast<std::uint64_t>(std::clamp(probability, 0.0, 1.0) * 0x1p63)) {}

  constexpr bool is_possible() const { return threshold_ != 0; }
  /// Draws nothing when the chance is 0.
  constexpr bool happens(Random& random) const {
    return is_possible() && (random.next() >> 1) < threshold_;
  }

 private:
  std::uint64_t threshold_ = 0;
};

/// Uniform in [low, high).
constexpr double sample_uniform(Random& random, double low, double high) {
  return low + (high - low) * random.unit();
}

/// Mean 1 and standard deviation 1.
double sample_exponential(Random& random);

/// Mean 0 and standard deviation 1.
double sample_normal(Random& random);

/// A Pareto distribution of shape 3, cut off at 16 times its least value, then moved and scaled to
/// mean 0 and standard deviation 1. It lies between -0.65 and 19.1.
double sample_pareto(Random& random);

}  // namespace laglab
