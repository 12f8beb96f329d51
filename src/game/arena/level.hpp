// A level: a square floor inside four walls, boxes that stand on it, and a grid to find them by.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "game/arena/fields.hpp"

namespace laglab::arena {

/// A place on the floor, in units from the south-west corner.
struct Spot {
  Word x = 0;
  Word y = 0;
};

/// Solid from the floor up to `top`.
struct Box {
  Word west = 0;
  Word south = 0;
  Word east = 0;
  Word north = 0;
  Word top = 0;

  // Whether a square of half-width `radius` overlaps the box; touching is not overlapping.
  constexpr bool spans_x(Word x, Word radius) const { return within(x, west, east, radius); }
  constexpr bool spans_y(Word y, Word radius) const { return within(y, south, north, radius); }
  constexpr bool covers(Spot spot, Word radius) const {
    return spans_x(spot.x, radius) && spans_y(spot.y, radius);
  }

 private:
  /// One unsigned comparison tests both ends.
  static constexpr bool within(Word at, Word low, Word high, Word radius) {
    return static_cast<std::uint32_t>(at - (low - radius + 1)) <
           static_cast<std::uint32_t>(high - low + 2 * radius - 1);
  }
};

class Level {
 public:
  /// Covers a hull's half-width and its longest stride, so that a move looks in one cell.
  static constexpr Word reach = to_units(1.25);

  /// The walls are at 0 and `side`, and nothing gets over them.
  Level(Word side, std::vector<Box> boxes);

  Word side() const { return side_; }
  const std::vector<Box>& boxes() const { return boxes_; }
  std::uint64_t hash() const;

  /// At least every box within `reach` of a spot that is inside the walls.
  std::span<const Box> boxes_near(Spot spot) const {
    const std::size_t cell = cell_at(spot.x >> cell_bits, spot.y >> cell_bits);
    return {cell_boxes_.data() + cell_starts_[cell], cell_boxes_.data() + cell_starts_[cell + 1]};
  }

  /// Whether a square of half-width `radius`, at most `reach`, meets no wall and no box that is
  /// higher than `height`.
  bool is_clear(Spot spot, Word radius, Word height) const {
    if (spot.x < radius || spot.x > side_ - radius) return false;
    if (spot.y < radius || spot.y > side_ - radius) return false;
    for (const Box& box : boxes_near(spot)) {
      if (box.covers(spot, radius) && box.top > height) return false;
    }
    return true;
  }

 private:
  /// Cells of 3.2 m: most hold one box or none, and the largest level takes under 10 MB.
  static constexpr int cell_bits = 13;

  std::size_t cell_at(int column, int row) const { return row * columns_ + column; }

  Word side_;
  int columns_;
  std::vector<Box> boxes_;
  /// Each cell's boxes lie together in `cell_boxes_`, from its start to the next cell's.
  std::vector<std::uint32_t> cell_starts_;
  std::vector<Box> cell_boxes_;
};

/// The clamps keep a damaged body from indexing outside the level's grid.
inline Spot spot_of(const Level& level, ConstRow body) {
  return {std::clamp(body[body_field::x], 0, level.side()),
          std::clamp(body[body_field::y], 0, level.side())};
}

}  // namespace laglab::arena
