#include "study/statistics.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "core/random.hpp"

namespace laglab {
namespace {

/// The definition, one flip at a time.
double p_by_flipping(const std::vector<double>& differences) {
  double seen = 0;
  for (const double each : differences) seen += each;
  const unsigned flips = 1U << differences.size();
  int as_extreme = 0;
  for (unsigned flip = 0; flip < flips; ++flip) {
    double sum = 0;
    for (std::size_t i = 0; i < differences.size(); ++i) {
      sum += (flip >> i & 1U) != 0 ? -differences[i] : differences[i];
    }
    if (std::abs(sum) >= std::abs(seen)) ++as_extreme;
  }
  return static_cast<double>(as_extreme) / flips;
}

/// The share of 4,000 studies whose interval misses `value`. Each side's noise is skewed.
double share_missing(double value, double shift, int pairs, int flip_bits) {
  Random random(pairs);
  int misses = 0;
  for (int study = 0; study < 4000; ++study) {
    std::vector<double> differences(pairs);
    for (double& each : differences) {
      const double base = random.unit();
      const double other = random.unit();
      each = shift + other * other * other - base * base * base;
    }
    const SignFlipTest test(differences, flip_bits);
    const auto [low, high] = test.interval(0.05);
    REQUIRE((test.p() <= 0.05) == (low > 0 || high < 0));
    if (value < low || value > high) ++misses;
  }
  return misses / 4000.0;
}

TEST_CASE("Darwin's maize plants give Fisher's count of 1726 in 32768") {
  const std::vector<double> eighths{49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48};
  CHECK(SignFlipTest(eighths).p() == 1726.0 / 32768);
}

TEST_CASE("p is the share of flips as extreme even with ties and zeros") {
  Random random(1);
  for (int study = 0; study < 200; ++study) {
    std::vector<double> whole(random.between(1, 9));
    for (double& each : whole) each = random.between(-2, 4);
    std::vector<double> tenths = whole;
    for (double& each : tenths) each /= 10;
    CHECK(SignFlipTest(whole).p() == p_by_flipping(whole));
    CHECK(SignFlipTest(tenths).p() == p_by_flipping(whole));
  }
}

TEST_CASE("six pairs of one sign are the fewest that show anything") {
  const SignFlipTest six(std::vector<double>{1, 2, 3, 4, 5, 9});
  CHECK(six.p() == 2.0 / 64);
  CHECK(six.interval(0.05).low == 1);
  CHECK(six.interval(0.05).high == 9);
  CHECK(std::isinf(SignFlipTest(std::vector<double>{1, 2, 3, 4, 5}).interval(0.05).low));
  CHECK(pairs_needed(1) == 6);
  CHECK(pairs_needed(10) == 9);
}

TEST_CASE("false alarms and coverage keep their rate with all flips or a group of them") {
  // Three standard errors of 4,000 studies are 0.01.
  for (const int pairs : {10, 60}) {
    CAPTURE(pairs);
    CHECK(std::abs(share_missing(0, 0, pairs, 10) - 0.05) < 0.011);
    CHECK(std::abs(share_missing(3, 3, pairs, 10) - 0.05) < 0.011);
  }
}

TEST_CASE("power is the t test's") {
  // The differences have a standard deviation of 0.401; half of it in 34 pairs has a power of 0.81.
  CHECK(std::abs(share_missing(0, 0.2005, 34, 10) - 0.81) < 0.04);
}

TEST_CASE("thousands of pairs give the normal interval") {
  std::vector<double> differences(10000);
  for (std::size_t i = 0; i < differences.size(); ++i) differences[i] = i % 2 == 0 ? 1.5 : -0.5;
  const auto [low, high] = SignFlipTest(differences).interval(0.05);
  CHECK(std::abs(low - (0.5 - 0.0196)) < 0.0005);
  CHECK(std::abs(high - (0.5 + 0.0196)) < 0.0005);
}

TEST_CASE("Holm's correction steps down and never falls") {
  CHECK(holm_corrected({0.25, 0.03125, 0.75, 0.1875}) == std::vector{0.5625, 0.125, 0.75, 0.5625});
}

}  // namespace
}  // namespace laglab
