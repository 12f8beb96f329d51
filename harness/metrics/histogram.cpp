#include "metrics/histogram.hpp"

#include <algorithm>
#include <cmath>

#include "metrics/metric_values.hpp"

namespace laglab {

Histogram::Bucket& Histogram::new_bucket(std::int64_t octave, std::size_t step) {
  const std::int64_t kept = std::clamp<std::int64_t>(octave, 0, octave_count - 1);
  if (!octaves_[kept]) octaves_[kept] = std::make_unique<Octave>();
  if (kept != octave) step = octave < kept ? 0 : steps - 1;
  return (*octaves_[kept])[step];
}

void Histogram::merge(const Histogram& other) {
  count_ += other.count_;
  sum_ += other.sum_;
  for (std::size_t octave = 0; octave < octave_count; ++octave) {
    if (!other.octaves_[octave]) continue;
    if (!octaves_[octave]) octaves_[octave] = std::make_unique<Octave>();
    for (std::size_t step = 0; step < steps; ++step) {
      Bucket& mine = (*octaves_[octave])[step];
      const Bucket& theirs = (*other.octaves_[octave])[step];
      mine.count += theirs.count;
      mine.largest = std::max(mine.largest, theirs.largest);
    }
  }
}

double Histogram::mean() const {
  // Rounding in the sum must not lift the mean of equal samples above them.
  return count_ == 0 ? no_samples : std::min(sum_ / static_cast<double>(count_), max());
}

double Histogram::percentile(double percent) const {
  if (count_ == 0) return no_samples;
  const auto rank =
      static_cast<std::uint64_t>(std::ceil(percent * static_cast<double>(count_) / 100));
  const std::uint64_t above = count_ - std::max<std::uint64_t>(rank, 1);
  std::uint64_t seen = 0;
  for (auto octave = octaves_.rbegin(); octave != octaves_.rend(); ++octave) {
    if (!*octave) continue;
    for (auto bucket = (*octave)->rbegin(); bucket != (*octave)->rend(); ++bucket) {
      seen += bucket->count;
      if (seen > above) return bucket->largest;
    }
  }
  return 0;
}

}  // namespace laglab
