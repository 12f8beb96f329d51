#include "net/delay.hpp"

#include <algorithm>

#include "core/samplers.hpp"

namespace laglab {

namespace {

/// In multiples of the jitter, with mean 0.
double sample_offset(DelayShape shape, Random& random) {
  switch (shape) {
    case DelayShape::normal: return sample_normal(random);
    case DelayShape::exponential: return sample_exponential(random) - 1;
    case DelayShape::pareto: return sample_pareto(random);
    case DelayShape::uniform: break;
  }
  return sample_uniform(random, -1, 1);
}

}  // namespace

void Delay::configure(const LinkSettings& settings) {
  latency_ = settings.latency;
  jitter_ = settings.jitter;
  shape_ = settings.distribution;
  reorders_ = settings.jitter_reorders;
}

Time Delay::arrival(Time departure, std::int64_t sequence) {
  Time delay = latency_;
  if (jitter_ > Time{}) {
    Random random(seed_ + sequence);
    const double offset = sample_offset(shape_, random) * static_cast<double>(jitter_.count());
    delay = std::max(Time{}, delay + Time{static_cast<std::int64_t>(offset)});
  }
  latest_arrival_ = std::max(latest_arrival_, departure + delay);
  return reorders_ ? departure + delay : latest_arrival_;
}

}  // namespace laglab
