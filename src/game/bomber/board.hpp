// A world seen cell by cell for the length of one call: bombs, blasts, and what they do.
#pragma once

#include <cstdint>
#include <vector>

#include "game/bomber/fields.hpp"

namespace laglab::bomber {

/// How many cells a blast at `from` covers in a direction: it stops before a wall and on a crate.
template <class HasCrate>
Word arm_length(const Grid& grid, Cell from, int direction, HasCrate has_crate) {
  Word length = 0;
  while (length < blast_reach && !grid.is_wall(moved(from, direction, length + 1))) {
    if (has_crate(moved(from, direction, ++length))) break;
  }
  return length;
}

/// A thread has one at a time: they share their marks, so that a tick allocates nothing.
class Board {
 public:
  Board(const Grid& grid, const Timing& timing, int slots, World& world);

  /// Creates the bombs that bodies have laid, at most one in a cell.
  void place_bombs(Tick tick);
  /// Ends old blasts, and sets off each bomb that is due or in a blast, whole chains at once.
  /// Crates break only after all of them, so the order of the bombs does not matter.
  void burn(Tick tick);
  /// After `burn`. A planted desync can put a body off the grid, where nothing burns.
  bool is_burning(Cell cell) const { return !grid_.is_wall(cell) && has(cell, fire); }
  /// Tells a body which cells near it are blocked.
  void survey(Row body) const;

 private:
  enum Mark : std::uint8_t { bomb = 1, fire = 2 };

  struct Marks {
    std::vector<std::uint8_t> of_cell;
    /// The cells that have any, so that clearing takes no longer in a large level.
    std::vector<std::size_t> marked;
  };

  static Marks& cleared_marks(std::size_t cells);

  bool has(Cell cell, Mark wanted) const {
    return (marks_.of_cell[grid_.index_of(cell)] & wanted) != 0;
  }
  void mark(Cell cell, Mark added);
  bool has_crate(Cell cell) const;
  EntityId bomb_id(int index) const { return world_.id_of(table::bombs, index); }
  EntityId blast_id(int index) const { return world_.id_of(table::blasts, index); }
  void place_bomb(Slot slot, Cell cell, Tick tick);
  void explode(int index, Tick tick);
  void break_crates();

  const Grid& grid_;
  const Timing& timing_;
  int slots_;
  int bombs_;
  World& world_;
  Marks& marks_;
};

}  // namespace laglab::bomber
