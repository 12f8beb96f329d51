// Names the fields in which two states of one game differ.
#pragma once

#include <string>
#include <vector>

#include "game/world.hpp"

namespace laglab {

struct WorldDifference {
  /// Like "fighter[1].x", or "fighter[1].exists".
  std::string field;
  /// In the units that people use.
  std::string first;
  std::string second;
};

/// The first `most`, in the order of the state. Both rows are as `World::words` gives them.
std::vector<WorldDifference> differing_fields(const GameSchema& schema, ConstRow first,
                                              ConstRow second, std::size_t most);

}  // namespace laglab
