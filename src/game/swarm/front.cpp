#include "game/swarm/front.hpp"

namespace laglab::swarm {

Front::Cells& Front::cells_of_thread() {
  thread_local Cells cells;
  return cells;
}

Front::Front(Word side) : side_(side), width_(side / cell_side + 3), cells_(cells_of_thread()) {
  cells_.all.resize(width_ * width_);
}

Front::~Front() {
  for (const std::size_t index : cells_.used) cells_.all[index] = {};
  cells_.used.clear();
}

void Front::add(EntityId id, Slot owner, ConstRow unit) {
  const std::size_t index = index_of(unit);
  Cell& cell = cells_.all[index];
  if (cell.first == 0) {
    cell = {owner, id};
    cells_.used.push_back(index);
  } else if (cell.rival == 0 && cell.owner != owner) {
    cell.rival = id;
  }
}

std::optional<EntityId> Front::enemy_near(Slot owner, ConstRow unit) const {
  const std::size_t own = index_of(unit);
  for (const std::size_t middle : {own, own - width_, own + width_}) {
    for (const std::size_t index : {middle, middle - 1, middle + 1}) {
      const Cell& cell = cells_.all[index];
      if (const EntityId enemy = cell.owner == owner ? cell.rival : cell.first) return enemy;
    }
  }
  return std::nullopt;
}

}  // namespace laglab::swarm
