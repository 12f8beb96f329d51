#include "study/statistics.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/random.hpp"

namespace laglab {

namespace {

// Far above the rounding error of the sums, so that 0.1 + 0.2 - 0.3 is a tie.
constexpr double tie_share = 1e-13;

/// Flip number `f` turns difference `i` when `f & code[i]` has an odd number of bits. Every code
/// has an odd number itself, so that the last flip turns them all.
std::vector<std::uint32_t> flip_codes(std::size_t count, int bits) {
  std::vector<std::uint32_t> codes(count);
  Random random(0);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t code =
        i < static_cast<std::size_t>(bits) ? 1U << i : random.below(1U << bits);
    codes[i] = std::popcount(code) % 2 == 1 ? code : code ^ 1U;
  }
  return codes;
}

/// For each flip, the sum of the values that it turns. A Walsh-Hadamard transform gives them all at
/// a cost that does not depend on the number of values.
std::vector<double> flipped_sums(std::span<const double> values,
                                 const std::vector<std::uint32_t>& codes, int bits) {
  std::vector<double> sums(std::size_t{1} << bits);
  for (std::size_t i = 0; i < values.size(); ++i) sums[codes[i]] += values[i];
  for (std::size_t half = 1; half < sums.size(); half *= 2) {
    for (std::size_t block = 0; block < sums.size(); block += 2 * half) {
      for (std::size_t i = block; i < block + half; ++i) {
        const double kept = sums[i];
        const double turned = sums[i + half];
        sums[i] = kept + turned;
        sums[i + half] = kept - turned;
      }
    }
  }
  const double total = sums[0];
  for (double& sum : sums) sum = (total - sum) / 2;
  return sums;
}

/// The mean of each subset that a flip turns, the empty one left out.
std::vector<double> subset_means(std::span<const double> differences, int bits) {
  const std::vector<std::uint32_t> codes = flip_codes(differences.size(), bits);
  const std::vector<double> sizes =
      flipped_sums(std::vector<double>(differences.size(), 1), codes, bits);
  std::vector<double> means = flipped_sums(differences, codes, bits);
  double tie = 0;
  for (const double difference : differences) tie += std::abs(difference) * tie_share;
  for (std::size_t i = 1; i < means.size(); ++i) {
    means[i] = std::abs(means[i]) <= tie ? 0 : means[i] / sizes[i];
  }
  means.erase(means.begin());
  return means;
}

template <class Order>
std::vector<double> first_in_order(std::vector<double>& values, std::size_t count, Order order) {
  const auto end = values.begin() + static_cast<std::ptrdiff_t>(count);
  std::nth_element(values.begin(), end, values.end(), order);
  std::sort(values.begin(), end, order);
  return {values.begin(), end};
}

}  // namespace

// A flip gives a sum at least as high as the one seen when the subset that it turns has a mean of
// at most 0. So the subsets' means give p, and their extremes are the interval (Hartigan's).
SignFlipTest::SignFlipTest(std::span<const double> differences, int flip_bits) {
  const auto bits = static_cast<int>(std::min<std::size_t>(differences.size(), flip_bits));
  std::vector<double> means = subset_means(differences, bits);
  flips_ = static_cast<double>(means.size() + 1);
  const auto below = std::ranges::count_if(means, [](double mean) { return mean <= 0; });
  const auto above = std::ranges::count_if(means, [](double mean) { return mean >= 0; });
  p_ = std::min(1.0, 2 * static_cast<double>(1 + std::min(below, above)) / flips_);
  const auto tail = static_cast<std::size_t>(false_alarm_rate / 2 * flips_);
  lowest_ = first_in_order(means, tail, std::less{});
  highest_ = first_in_order(means, tail, std::greater{});
}

SignFlipTest::Interval SignFlipTest::interval(double level) const {
  const auto rank = std::min(static_cast<std::size_t>(level / 2 * flips_), lowest_.size());
  if (rank == 0) return {-HUGE_VAL, HUGE_VAL};
  return {lowest_[rank - 1], highest_[rank - 1]};
}

std::vector<double> holm_corrected(const std::vector<double>& p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return p_values[i]; });
  std::vector<double> corrected(p_values.size());
  auto left = static_cast<double>(p_values.size());
  double highest = 0;
  for (const std::size_t i : order) {
    highest = std::max(highest, std::min(1.0, p_values[i] * left--));
    corrected[i] = highest;
  }
  return corrected;
}

int pairs_needed(std::size_t tests) {
  // The least p of n pairs is 2 / 2^n.
  int pairs = 1;
  while (static_cast<double>(2 * std::max<std::size_t>(tests, 1)) >
         false_alarm_rate * static_cast<double>(std::uint64_t{1} << pairs)) {
    ++pairs;
  }
  return pairs;
}

}  // namespace laglab
