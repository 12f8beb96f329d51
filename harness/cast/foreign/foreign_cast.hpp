// A user's own server and clients, or peers, from a library or a command.
#pragma once

#include "cast/cast.hpp"

namespace laglab {

/// Throws InputError when the code cannot be started, or cannot carry out the scenario's events.
std::unique_ptr<Cast> make_foreign_cast(const Production& production);

}  // namespace laglab
