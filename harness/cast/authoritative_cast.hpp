// A room and its clients under the built-in server-authoritative netcode.
#pragma once

#include "cast/cast.hpp"

namespace laglab {

std::unique_ptr<Cast> make_authoritative_cast(const Production& production);

}  // namespace laglab
