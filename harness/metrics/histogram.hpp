// A distribution of samples in memory that does not grow with their number.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace laglab {

/// The mean and the maximum are exact. A percentile is a real sample, never below the nearest-rank
/// one and under 0.8% above it, so an upper limit on it cannot pass by rounding.
class Histogram {
 public:
  /// `value` is finite and not negative.
  void add(double value) {
    waiting_[waiting_count_] = value;
    if (++waiting_count_ == waiting_.size()) [[unlikely]]
      settle();
  }
  void add(std::span<const double> values);

  void merge(const Histogram& other);

  std::uint64_t count() const { return buckets_.count + waiting_count_; }
  /// These three give `no_samples` when there are none.
  double mean() const;
  double max() const { return percentile(100); }
  double percentile(double percent) const;

 private:
  struct Bucket {
    std::uint64_t count = 0;
    double largest = 0;

    void add(std::uint64_t more, double value);
  };

  struct Buckets {
    std::uint64_t count = 0;
    double sum = 0;
    /// From the least sample's bucket to the greatest's.
    std::uint64_t first_key = 0;
    std::vector<Bucket> range;
    /// Rounding errors, which would stretch the range by many octaves.
    Bucket specks;

    void add(std::span<const double> values);
    [[gnu::cold]] Bucket& outside_range(double value);
    void cover(std::uint64_t first, std::uint64_t end);
  };

  void settle() const;

  /// Samples go into their buckets several at a time, so that the waits for memory overlap. Since
  /// reading settles them too, one thread at a time may use a histogram.
  mutable std::size_t waiting_count_ = 0;
  std::array<double, 15> waiting_{};
  mutable Buckets buckets_;
};

}  // namespace laglab
