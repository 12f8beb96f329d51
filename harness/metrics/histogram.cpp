#include "metrics/histogram.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "metrics/metric_values.hpp"

namespace laglab {

namespace {

/// Under a nanosecond or a nanometre, and past any run or message.
constexpr double least_in_range = 0x1p-32;
constexpr double most_in_range = 0x1p32;
/// The range grows by a quarter of an octave at least, so that it soon settles.
constexpr std::uint64_t growth_step = 32;

/// A value's exponent and its first 7 bits, so there are 128 buckets to an octave.
std::uint64_t key_of(double value) { return std::bit_cast<std::uint64_t>(value) >> (52 - 7); }

}  // namespace

void Histogram::Bucket::add(std::uint64_t more, double value) {
  count += more;
  largest = largest > value ? largest : value;
}

void Histogram::Buckets::add(std::span<const double> values) {
  count += values.size();
  // A local sum does not wait for the buckets' stores.
  double total = sum;
  for (const double value : values) {
    total += value;
    if (const std::uint64_t index = key_of(value) - first_key; index < range.size()) {
      range[index].add(1, value);
    } else if (value != 0) {
      outside_range(value).add(1, value);
    }
  }
  sum = total;
}

Histogram::Bucket& Histogram::Buckets::outside_range(double value) {
  if (value < least_in_range) return specks;
  const std::uint64_t key = key_of(std::min(value, most_in_range));
  const std::uint64_t first = key - key % growth_step;
  cover(first, first + growth_step);
  return range[key - first_key];
}

void Histogram::Buckets::cover(std::uint64_t first, std::uint64_t end) {
  if (range.empty()) first_key = first;
  first = std::min(first, first_key);
  end = std::max<std::uint64_t>(end, first_key + range.size());
  if (end - first == range.size()) return;
  std::vector<Bucket> wider(end - first);
  std::ranges::copy(range, wider.data() + (first_key - first));
  range = std::move(wider);
  first_key = first;
}

void Histogram::settle() const {
  buckets_.add({waiting_.data(), std::exchange(waiting_count_, 0)});
}

void Histogram::add(std::span<const double> values) {
  settle();
  buckets_.add(values);
}

void Histogram::merge(const Histogram& other) {
  settle();
  other.settle();
  const Buckets& theirs = other.buckets_;
  buckets_.count += theirs.count;
  buckets_.sum += theirs.sum;
  buckets_.specks.add(theirs.specks.count, theirs.specks.largest);
  if (theirs.range.empty()) return;
  buckets_.cover(theirs.first_key, theirs.first_key + theirs.range.size());
  Bucket* mine = &buckets_.range[theirs.first_key - buckets_.first_key];
  for (const Bucket& bucket : theirs.range) mine++->add(bucket.count, bucket.largest);
}

double Histogram::mean() const {
  if (count() == 0) return no_samples;
  settle();
  // Rounding in the sum must not lift the mean of equal samples above them.
  return std::min(buckets_.sum / static_cast<double>(count()), max());
}

double Histogram::percentile(double percent) const {
  if (count() == 0) return no_samples;
  settle();
  const auto rank =
      static_cast<std::uint64_t>(std::ceil(percent * static_cast<double>(count()) / 100));
  const std::uint64_t above = count() - std::max<std::uint64_t>(rank, 1);
  std::uint64_t seen = 0;
  for (auto bucket = buckets_.range.rbegin(); bucket != buckets_.range.rend(); ++bucket) {
    seen += bucket->count;
    if (seen > above) return bucket->largest;
  }
  return seen + buckets_.specks.count > above ? buckets_.specks.largest : 0;
}

}  // namespace laglab
