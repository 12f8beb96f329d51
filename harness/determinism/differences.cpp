#include "determinism/differences.hpp"

#include <fmt/core.h>

#include "game/world_diff.hpp"

namespace laglab {

std::string describe_differences(const GameSchema& schema, ConstRow first, std::string_view here,
                                 ConstRow second, std::string_view there) {
  // Enough for a position and a velocity.
  constexpr std::size_t most_named = 6;
  std::string text;
  for (const WorldDifference& each : differing_fields(schema, first, second, most_named)) {
    text += text.empty() ? fmt::format("{} is {} {} and {} {}", each.field, each.first, here,
                                       each.second, there)
                         : fmt::format("; {} is {} and {}", each.field, each.first, each.second);
  }
  std::size_t count = 0;
  for (std::size_t word = 0; word < first.size(); ++word)
    count += first[word] != second[word] ? 1 : 0;
  return count > most_named ? fmt::format("{}; and {} more", text, count - most_named) : text;
}

}  // namespace laglab
