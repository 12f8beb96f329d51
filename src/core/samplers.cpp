#include "core/samplers.hpp"

#include <cmath>

#include "core/angle.hpp"
#include "core/maths.hpp"

namespace laglab {

double sample_exponential(Random& random) { return -natural_log(1 - random.unit()); }

double sample_normal(Random& random) {
  // Box and Muller's transform.
  const double radius = std::sqrt(2 * sample_exponential(random));
  return radius * direction_of(static_cast<Angle>(random.below(full_turn))).x;
}

double sample_pareto(Random& random) {
  // Uncut, this shape has no fourth moment, and a run's measured spread would never settle.
  constexpr double bound = 16;
  constexpr double kept = 1 - 1 / (bound * bound * bound);
  constexpr double mean = 1.5 * (1 - 1 / (bound * bound)) / kept;
  constexpr double mean_square = 3 * (1 - 1 / bound) / kept;
  const double value = natural_exp(-natural_log(1 - kept * random.unit()) / 3);
  return (value - mean) / std::sqrt(mean_square - mean * mean);
}

}  // namespace laglab
