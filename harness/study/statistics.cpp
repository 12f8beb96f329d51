#include "study/statistics.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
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

/// The Walsh-Hadamard transform of `size` values from `start`, in place. Few values are not 0, so
/// it skips each half that none of the sorted `codes` lies in.
template <class Number>
void transform(Number* values, std::size_t start, std::size_t size,
               std::span<const std::uint32_t> codes) {
  if (codes.empty() || size == 1) return;
  const std::size_t half = size / 2;
  const auto middle = std::ranges::lower_bound(codes, start + half);
  transform(values, start, half, {codes.begin(), middle});
  transform(values, start + half, half, {middle, codes.end()});
  for (std::size_t i = start; i < start + half; ++i) {
    const Number kept = values[i];
    const Number turned = values[i + half];
    values[i] = kept + turned;
    values[i + half] = kept - turned;
  }
}

/// For each flip, the sum of the values that it keeps less the sum of those that it turns.
template <class Number>
std::vector<Number> signed_sums(std::span<const Number> values, std::vector<std::uint32_t> codes,
                                int bits) {
  std::vector<Number> sums(std::size_t{1} << bits);
  for (std::size_t i = 0; i < values.size(); ++i) sums[codes[i]] += values[i];
  std::ranges::sort(codes);
  transform(sums.data(), 0, sums.size(), codes);
  return sums;
}

/// Gives `take` the mean of each subset that a flip turns, the empty one left out.
void for_each_subset_mean(std::span<const double> differences, int bits, auto take) {
  const std::vector<std::uint32_t> codes = flip_codes(differences.size(), bits);
  const auto counts = signed_sums<int>(std::vector<int>(differences.size(), 1), codes, bits);
  const auto sums = signed_sums(differences, codes, bits);
  double tie = 0;
  for (const double difference : differences) tie += std::abs(difference) * tie_share;
  for (std::size_t flip = 1; flip < sums.size(); ++flip) {
    const double sum = (sums[0] - sums[flip]) / 2;
    const int size = (counts[0] - counts[flip]) / 2;
    take(std::abs(sum) <= tie ? 0 : sum / size);
  }
}

/// From 0. It moves the lower ones to the front.
double nth_lowest(std::vector<double>& values, std::size_t rank) {
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::ranges::nth_element(values, nth);
  return *nth;
}

/// The lowest `count` of the values that it is given, in no order.
class Lowest {
 public:
  explicit Lowest(std::size_t count) : count_(count) {}

  void add(double value) {
    if (value >= bound_) return;
    values_.push_back(value);
    if (values_.size() > 2 * count_) cut();
  }

  std::vector<double> take() {
    if (values_.size() > count_) cut();
    return std::move(values_);
  }

 private:
  void cut() {
    bound_ = nth_lowest(values_, count_);
    values_.resize(count_);
  }

  std::size_t count_;
  double bound_ = HUGE_VAL;
  std::vector<double> values_;
};

}  // namespace

// A flip gives a sum at least as high as the one seen when the subset that it turns has a mean of
// at most 0. So the subsets' means give p, and their extremes are the interval (Hartigan's).
SignFlipTest::SignFlipTest(std::span<const double> differences, int flip_bits) {
  const auto bits = static_cast<int>(std::min<std::size_t>(differences.size(), flip_bits));
  flips_ = static_cast<double>(std::size_t{1} << bits);
  const auto tail = static_cast<std::size_t>(false_alarm_rate / 2 * flips_);
  // A change leaves most metrics alone, and then every subset's mean is 0.
  if (std::ranges::all_of(differences, [](double each) { return each == 0; })) {
    lowest_ = highest_ = std::vector<double>(tail);
    return;
  }
  std::size_t below = 0;
  std::size_t above = 0;
  Lowest lowest(tail);
  Lowest highest(tail);
  for_each_subset_mean(differences, bits, [&](double mean) {
    below += mean <= 0 ? 1 : 0;
    above += mean >= 0 ? 1 : 0;
    lowest.add(mean);
    highest.add(-mean);
  });
  p_ = std::min(1.0, 2 * static_cast<double>(1 + std::min(below, above)) / flips_);
  lowest_ = lowest.take();
  highest_ = highest.take();
}

SignFlipTest::Interval SignFlipTest::interval(double level) const {
  std::vector<double> lowest = lowest_;
  std::vector<double> highest = highest_;
  const auto rank =
      std::min({static_cast<std::size_t>(level / 2 * flips_), lowest.size(), highest.size()});
  if (rank == 0) return {-HUGE_VAL, HUGE_VAL};
  return {nth_lowest(lowest, rank - 1), 0 - nth_lowest(highest, rank - 1)};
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
