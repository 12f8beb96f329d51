// The fields in which two states differ, in words.
#pragma once

#include <string>
#include <string_view>

#include "game/world.hpp"

namespace laglab {

/// Like "fighter[1].x is 2.5000 here and 2.5488 there; ...", for the first few fields.
std::string describe_differences(const GameSchema& schema, ConstRow first, std::string_view here,
                                 ConstRow second, std::string_view there);

}  // namespace laglab
