// The peers of a lockstep or rollback session.
#pragma once

#include "cast/cast.hpp"

namespace laglab {

std::unique_ptr<Cast> make_peer_cast(const Production& production);

}  // namespace laglab
