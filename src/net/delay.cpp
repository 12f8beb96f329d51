#include "net/delay.hpp"

#include <algorithm>

#include "core/maths.hpp"
#include "core/samplers.hpp"

namespace laglab {

namespace {

/// The value of netem's Pareto table that a share `above` of draws exceed.
double clipped_pareto(double above) {
  return std::min((natural_exp(-natural_log(above) / 3) - 1.5) * 4 / 3, 4.0);
}

/// netem blends its normal and Pareto tables rank by rank.
double sample_paretonormal(Random& random) {
  const double normal = std::clamp(sample_normal(random), -4.0, 4.0);
  // A logistic curve that stays within 0.0002 of the normal distribution's tail.
  const double above = 1 / (1 + natural_exp(normal * (1.5976 + 0.070566 * normal * normal)));
  return (normal + 3 * clipped_pareto(above)) / 4;
}

}  // namespace

double Delay::shaped_offset(std::int64_t sequence) const {
  Random random(seed_ + sequence);
  switch (shape_) {
    case DelayShape::normal: return sample_normal(random);
    case DelayShape::exponential: return sample_exponential(random) - 1;
    case DelayShape::pareto: return sample_pareto(random);
    case DelayShape::clipped_pareto: return clipped_pareto(1 - random.unit());
    case DelayShape::paretonormal: return sample_paretonormal(random);
    case DelayShape::uniform: break;
  }
  return sample_uniform(random, -1, 1);
}

void Delay::configure(const LinkSettings& settings) {
  latency_ = settings.latency;
  jitter_ = settings.jitter;
  shape_ = settings.distribution;
  reorders_ = settings.jitter_reorders;
}

}  // namespace laglab
