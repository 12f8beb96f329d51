// One tick of a body, for the server and for prediction alike: laying a bomb, and walking.
#pragma once

#include "game/bomber/fields.hpp"

namespace laglab::bomber {

/// The cell in whose middle a body stands or will next arrive. Only there can it stop or turn.
Cell destination_of(ConstRow body);

void step_body(const Grid& grid, const Timing& timing, Row body, ConstRow input);

}  // namespace laglab::bomber
