// From arguments to a call of one command.
#pragma once

#include "cli/commands.hpp"

namespace laglab {

/// Throws InputError on bad usage, and whatever the command throws.
ExitStatus run_command_line(int argc, const char* const* argv);

}  // namespace laglab
