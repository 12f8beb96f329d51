// Named link profiles.
#pragma once

#include <string>
#include <vector>

#include "scenario/link_layer.hpp"

namespace laglab {

struct Preset {
  std::string name;
  /// Its figures and where they come from.
  std::string meaning;
  LinkLayer layer;
};

const std::vector<Preset>& all_presets();

}  // namespace laglab
