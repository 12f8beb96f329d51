// A distribution of samples in memory that does not grow with their number.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>

namespace laglab {

/// The mean and the maximum are exact. A percentile is a real sample, never below the nearest-rank
/// one and under 0.8% above it, so an upper limit on it cannot pass by rounding.
class Histogram {
 public:
  /// `value` is finite and not negative.
  void add(double value) {
    ++count_;
    if (value == 0) return;
    sum_ += value;
    const auto bits = std::bit_cast<std::uint64_t>(value) >> (52 - step_bits);
    const auto octave = static_cast<std::int64_t>(bits >> step_bits) - lowest_exponent;
    const bool in_range = static_cast<std::uint64_t>(octave) < octave_count;
    Bucket& bucket = in_range && octaves_[octave] ? (*octaves_[octave])[bits % steps]
                                                  : new_bucket(octave, bits % steps);
    ++bucket.count;
    bucket.largest = value > bucket.largest ? value : bucket.largest;
  }

  void merge(const Histogram& other);

  std::uint64_t count() const { return count_; }
  /// These three give `no_samples` when there are none.
  double mean() const;
  double max() const { return percentile(100); }
  double percentile(double percent) const;

 private:
  static constexpr int step_bits = 7;
  static constexpr std::size_t steps = 1U << step_bits;
  /// From 2^-32 to 2^32: under a nanosecond or a nanometre, and past any run or message.
  static constexpr std::int64_t lowest_exponent = 1023 - 32;
  static constexpr std::size_t octave_count = 64;

  struct Bucket {
    std::uint64_t count = 0;
    double largest = 0;
  };
  using Octave = std::array<Bucket, steps>;

  Bucket& new_bucket(std::int64_t octave, std::size_t step);

  std::uint64_t count_ = 0;
  double sum_ = 0;
  std::array<std::unique_ptr<Octave>, octave_count> octaves_;
};

}  // namespace laglab
