// Says why a client never got into the game, from how far it came.
#pragma once

#include <string>

#include "meters/link_meter.hpp"

namespace laglab {

std::string why_never_joined(const Subject& subject, const LinkMeter& up, const LinkMeter& down,
                             bool was_let_in);

}  // namespace laglab
