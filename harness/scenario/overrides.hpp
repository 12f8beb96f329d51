// Lays a dotted `--set` key over a scenario's tree.
#pragma once

#include <string>

#include "scenario/yaml_tree.hpp"

namespace laglab {

/// A tree that shares with `root` all but the path to `key`. Whether the key exists and the value
/// fits is left to the reading that follows, which finds the override as the value's place.
YamlPtr with_override(const YamlNode& root, const std::string& key, const std::string& value);

}  // namespace laglab
