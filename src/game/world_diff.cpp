#include "game/world_diff.hpp"

#include <fmt/core.h>

namespace laglab {

std::vector<WorldDifference> differing_fields(const GameSchema& schema, ConstRow first,
                                              ConstRow second, std::size_t most) {
  std::vector<WorldDifference> found;
  std::size_t word = 0;
  for (const Table& table : schema.tables) {
    const Schema& type = table.schema;
    for (int index = 0; index < table.capacity; ++index) {
      for (std::size_t column = 0; column <= type.size(); ++column, ++word) {
        if (first[word] == second[word] || found.size() == most) continue;
        const auto print = [&](Word value) {
          return column > 0 ? type.print(column - 1, value)
                            : std::string(value != 0 ? "yes" : "no");
        };
        found.push_back({fmt::format("{}[{}].{}", type.name(), index,
                                     column > 0 ? type.fields()[column - 1].name : "exists"),
                         print(first[word]), print(second[word])});
      }
    }
  }
  return found;
}

}  // namespace laglab
