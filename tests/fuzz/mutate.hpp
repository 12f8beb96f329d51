// Seeded damage to an input.
#pragma once

#include <string>

#include "core/random.hpp"

namespace laglab::fuzz {

/// Changes a byte, cuts, copies or moves a piece, or puts an extreme in place of a number.
void mutate(std::string& input, Random& random);

}  // namespace laglab::fuzz
