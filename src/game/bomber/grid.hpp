// bomber's level: a square of 1 m cells with a wall round it, pillars, and places for crates.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "game/game.hpp"

namespace laglab::bomber {

struct Cell {
  Word x = 0;
  Word y = 0;

  constexpr bool operator==(const Cell&) const = default;
};

/// East, north, west and south, so opposite directions are 2 apart.
inline constexpr int directions = 4;

constexpr Cell moved(Cell from, int direction, Word distance = 1) {
  constexpr std::array<Cell, directions> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  return {from.x + steps[direction].x * distance, from.y + steps[direction].y * distance};
}

class Grid {
 public:
  static constexpr int no_crate = -1;

  /// The side is the largest odd number of cells within `level_size`. For 0 it is 13 cells for up
  /// to 4 slots, and keeps that much room for each slot beyond.
  explicit Grid(const GameSetup& setup);

  Word side() const { return side_; }
  std::size_t size() const { return crate_at_.size(); }
  std::uint64_t hash() const;

  /// The edge, all beyond it, and each cell whose coordinates are both even.
  bool is_wall(Cell cell) const {
    return std::min(cell.x, cell.y) < 1 || std::max(cell.x, cell.y) > side_ - 2 ||
           ((cell.x | cell.y) & 1) == 0;
  }

  /// Where crates stand at the start of a round.
  const std::vector<Cell>& crates() const { return crates_; }
  /// Spread evenly, and shared if the level is too small. No crate stands on or beside one.
  Cell start_of(Slot slot) const;

  // For a cell that is no wall.
  std::size_t index_of(Cell cell) const { return cell.y * side_ + cell.x; }
  /// An index into `crates`, or `no_crate`.
  int crate_at(Cell cell) const { return crate_at_[index_of(cell)]; }

 private:
  void scatter_crates(const GameSetup& setup);

  int starts_in_a_row_;
  Word side_;
  std::vector<Cell> crates_;
  std::vector<int> crate_at_;
};

}  // namespace laglab::bomber
