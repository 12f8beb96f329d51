#include "game/bomber/board.hpp"

#include "game/bomber/surroundings.hpp"

namespace laglab::bomber {

namespace {

Word low_bits_of(Tick tick) { return static_cast<Word>(tick & ((1 << born_bits) - 1)); }

Word age_of(ConstRow thing, Tick tick) { return low_bits_of(tick - thing[thing_field::born]); }

Row create_thing(World& world, EntityId id, Cell cell, Tick tick) {
  const Row thing = world.create(id);
  thing[thing_field::x] = cell.x;
  thing[thing_field::y] = cell.y;
  thing[thing_field::born] = low_bits_of(tick);
  return thing;
}

template <class Visit>
void for_each_cell_of(ConstRow blast, Visit visit) {
  visit(cell_of_thing(blast));
  for (int direction = 0; direction < directions; ++direction) {
    for (Word distance = 1; distance <= blast[thing_field::first_arm + direction]; ++distance) {
      visit(moved(cell_of_thing(blast), direction, distance));
    }
  }
}

}  // namespace

Board::Marks& Board::cleared_marks(std::size_t cells) {
  thread_local Marks marks;
  for (const std::size_t index : marks.marked) marks.of_cell[index] = 0;
  marks.marked.clear();
  marks.of_cell.resize(cells);
  return marks;
}

Board::Board(const Grid& grid, const Timing& timing, int slots, World& world)
    : grid_(grid),
      timing_(timing),
      slots_(slots),
      bombs_(slots * bombs_a_slot),
      world_(world),
      marks_(cleared_marks(grid.size())) {
  for (int index = 0; index < bombs_; ++index) {
    if (world_.exists(bomb_id(index))) mark(cell_of_thing(world_.row(bomb_id(index))), bomb);
  }
}

void Board::mark(Cell cell, Mark added) {
  std::uint8_t& marks = marks_.of_cell[grid_.index_of(cell)];
  if (marks == 0) marks_.marked.push_back(grid_.index_of(cell));
  marks |= added;
}

bool Board::has_crate(Cell cell) const {
  const int crate = grid_.crate_at(cell);
  return crate != Grid::no_crate && world_.exists(world_.id_of(table::crates, crate));
}

void Board::place_bombs(Tick tick) {
  for (Slot slot = 0; slot < slots_; ++slot) {
    const Row body = world_.row(slot);
    const Cell cell{body[body_field::laid_x], body[body_field::laid_y]};
    body[body_field::laid_x] = body[body_field::laid_y] = 0;
    if (!grid_.is_wall(cell) && !has(cell, bomb)) place_bomb(slot, cell, tick);
  }
}

void Board::place_bomb(Slot slot, Cell cell, Tick tick) {
  for (int index = slot * bombs_a_slot; index < (slot + 1) * bombs_a_slot; ++index) {
    if (world_.exists(bomb_id(index)) || world_.exists(blast_id(index))) continue;
    create_thing(world_, bomb_id(index), cell, tick);
    mark(cell, bomb);
    return;
  }
}

void Board::burn(Tick tick) {
  for (int index = 0; index < bombs_; ++index) {
    if (!world_.exists(blast_id(index))) continue;
    const ConstRow blast = world_.row(blast_id(index));
    if (age_of(blast, tick) >= timing_.blast) {
      world_.destroy(blast_id(index));
    } else {
      for_each_cell_of(blast, [&](Cell cell) { mark(cell, fire); });
    }
  }
  bool has_exploded = false;
  for (bool spreading = true; spreading;) {
    spreading = false;
    for (int index = 0; index < bombs_; ++index) {
      if (!world_.exists(bomb_id(index))) continue;
      const ConstRow row = world_.row(bomb_id(index));
      if (age_of(row, tick) < timing_.fuse && !is_burning(cell_of_thing(row))) continue;
      explode(index, tick);
      spreading = has_exploded = true;
    }
  }
  if (has_exploded) break_crates();
}

void Board::explode(int index, Tick tick) {
  const Cell middle = cell_of_thing(world_.row(bomb_id(index)));
  world_.destroy(bomb_id(index));
  marks_.of_cell[grid_.index_of(middle)] = fire;
  const Row blast = create_thing(world_, blast_id(index), middle, tick);
  for (int direction = 0; direction < directions; ++direction) {
    blast[thing_field::first_arm + direction] =
        arm_length(grid_, middle, direction, [&](Cell cell) { return has_crate(cell); });
  }
  for_each_cell_of(blast, [&](Cell cell) { mark(cell, fire); });
}

void Board::break_crates() {
  for (int index = 0; index < bombs_; ++index) {
    if (!world_.exists(blast_id(index))) continue;
    for_each_cell_of(world_.row(blast_id(index)), [&](Cell cell) {
      if (has_crate(cell)) world_.destroy(world_.id_of(table::crates, grid_.crate_at(cell)));
    });
  }
}

void Board::survey(Row body) const {
  const Cell own = cell_of_body(body);
  const Cell low{std::max(own.x - window_reach, 1), std::max(own.y - window_reach, 1)};
  const Cell end{std::min(own.x - window_reach + window_side, grid_.side() - 1),
                 std::min(own.y - window_reach + window_side, grid_.side() - 1)};
  std::uint64_t blocked = 0;
  for (Word y = low.y; y < end.y; ++y) {
    // In an even row every other cell is a pillar.
    const Word pillars = ~y & 1;
    for (Word x = low.x | pillars; x < end.x; x += 1 + pillars) {
      const Cell cell{x, y};
      blocked |= std::uint64_t{has(cell, bomb) || has_crate(cell)} << blocked_bit(cell);
    }
  }
  set_blocked(body, blocked);
}

}  // namespace laglab::bomber
