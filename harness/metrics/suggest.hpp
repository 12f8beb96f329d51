// The likely fix for a mistyped name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace laglab {

/// "; did you mean 'loss'?", ready to end a message, or "" when nothing in `known` is close.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& known);

/// A name as it is looked up: in lower case, with `_` for `-`.
std::string fold_name(std::string_view name);

}  // namespace laglab
