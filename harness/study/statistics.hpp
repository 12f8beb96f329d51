// An exact test of paired differences, the interval that goes with it, and Holm's correction.
#pragma once

#include <span>
#include <vector>

namespace laglab {

/// The share of comparisons between equals that may show any difference.
inline constexpr double false_alarm_rate = 0.05;

/// Every flip of 20 seeds, the default study, takes about a hundredth of a second.
inline constexpr int most_flip_bits = 20;

/// Fisher's sign-flip test of the mean: if the sides are alike, each difference was as likely to
/// have the other sign. Zeros and ties need no special case. Up to `flip_bits` differences it tries
/// every set of flips. Past that it tries a fixed group of 2^flip_bits of them, which keeps it
/// exact.
class SignFlipTest {
 public:
  struct Interval {
    double low = 0;
    double high = 0;
  };

  explicit SignFlipTest(std::span<const double> differences, int flip_bits = most_flip_bits);

  /// Two-sided.
  double p() const { return p_; }

  /// The shifts that the test does not reject at `level`, which is at most `false_alarm_rate`.
  /// Infinite when the differences are too few to reject any.
  Interval interval(double level) const;

 private:
  double flips_ = 1;
  double p_ = 1;
  /// The extremes of the flipped subsets' means, in no order; the highest are negated.
  std::vector<double> lowest_;
  std::vector<double> highest_;
};

/// Holm's adjusted p values, in the order given.
std::vector<double> holm_corrected(const std::vector<double>& p_values);

/// The fewest pairs with which one of `tests` corrected tests can show a difference.
int pairs_needed(std::size_t tests);

}  // namespace laglab
