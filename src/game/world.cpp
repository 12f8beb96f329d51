#include "game/world.hpp"

namespace laglab {

World::World(const GameSchema& schema) {
  std::uint32_t offset = 0;
  for (std::size_t table = 0; table < schema.tables.size(); ++table) {
    const auto width = static_cast<std::uint16_t>(schema.tables[table].schema.size());
    first_id_.push_back(size());
    for (int index = 0; index < schema.tables[table].capacity; ++index) {
      places_.push_back({offset + 1, width, static_cast<std::uint16_t>(table)});
      offset += width + 1U;
    }
  }
  words_.resize(offset);
}

Row World::create(EntityId id) {
  destroy(id);
  words_[places_[id].offset - 1] = 1;
  return row(id);
}

void World::destroy(EntityId id) {
  std::fill_n(&words_[places_[id].offset - 1], places_[id].width + 1, 0);
}

}  // namespace laglab
