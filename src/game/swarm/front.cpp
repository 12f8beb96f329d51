#include "game/swarm/front.hpp"

namespace laglab::swarm {

Front::Front(Word side) : side_(side), width_(side / cell_side + 3) {
  thread_local std::vector<Cell> cells;
  thread_local std::uint32_t stamp = 0;
  // Once the stamps have come round, an old cell could pass for a new one.
  if (++stamp == 0) cells.clear();
  cells.resize(width_ * width_);
  cells_ = cells.data();
  stamp_ = stamp;
}

std::optional<EntityId> Front::enemy_near(Slot owner, ConstRow unit) const {
  const std::size_t own = index_of(unit);
  for (const std::size_t middle : {own, own - width_, own + width_}) {
    for (const std::size_t index : {middle, middle - 1, middle + 1}) {
      if (const EntityId enemy = cells_[index].enemy_of(owner, stamp_)) return enemy;
    }
  }
  return std::nullopt;
}

}  // namespace laglab::swarm
