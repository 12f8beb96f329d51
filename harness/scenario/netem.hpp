// Linux's netem options: read as link keys, and written for a link.
#pragma once

#include <string>
#include <string_view>

#include "scenario/link_layer.hpp"

namespace laglab {

/// The keys that `options` names, as in "delay 50ms 10ms loss 1%". A whole `tc` command will do.
/// Throws InputError.
LinkPatch read_netem(std::string_view options);

/// The `tc` command that comes nearest to `link`, and after a `#` what it leaves out. netem counts
/// bursts in packets, so it needs their rate. Empty for a perfect link.
std::string tc_line(LinkSettings link, Rate send_rate);

}  // namespace laglab
