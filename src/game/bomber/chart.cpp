#include "game/bomber/chart.hpp"

#include "game/bomber/board.hpp"

namespace laglab::bomber {

Chart::Chart(const Bomber& game, Cell middle, Poses drawn) : grid_(game.grid()), middle_(middle) {
  const std::vector<Table>& tables = game.schema().tables;
  const EntityId first_bomb = tables[table::bodies].capacity;
  const EntityId first_blast = first_bomb + tables[table::bombs].capacity;
  const EntityId first_crate = first_blast + tables[table::blasts].capacity;
  // Backwards, so that the crates are there to stop the blasts.
  for (auto pose = drawn.rbegin(); pose != drawn.rend(); ++pose) {
    const Cell cell = cell_of_pose(*pose);
    if (!covers(cell) || !pose->is_alive()) continue;
    if (pose->id >= first_crate) {
      mark(cell, crate);
    } else if (pose->id >= first_blast) {
      mark_blast(cell, danger | fire);
    } else if (pose->id >= first_bomb) {
      add_bomb(cell);
    } else {
      mark(cell, enemy);
    }
  }
}

void Chart::add_bomb(Cell cell) {
  mark(cell, bomb);
  mark_blast(cell, danger);
}

bool Chart::is_worth_bombing(Cell cell) const {
  for (int direction = 0; direction < directions; ++direction) {
    for (Word distance = arm(cell, direction); distance >= 0; --distance) {
      if (has(moved(cell, direction, distance), crate | enemy)) return true;
    }
  }
  return false;
}

void Chart::mark(Cell cell, unsigned marks) {
  if (covers(cell)) marks_[index_of(cell)] |= static_cast<std::uint8_t>(marks);
}

void Chart::mark_blast(Cell cell, unsigned marks) {
  for (int direction = 0; direction < directions; ++direction) {
    for (Word distance = arm(cell, direction); distance >= 0; --distance) {
      mark(moved(cell, direction, distance), marks);
    }
  }
}

Word Chart::arm(Cell cell, int direction) const {
  return arm_length(grid_, cell, direction,
                    [&](Cell on_the_way) { return has(on_the_way, crate); });
}

}  // namespace laglab::bomber
