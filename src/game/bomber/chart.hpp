// A player's picture of the cells round it, made from its screen, and the search for a way there.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "core/maths.hpp"
#include "game/bomber/rules.hpp"

namespace laglab::bomber {

class Chart {
 public:
  /// Further than anybody can run before a bomb goes off.
  static constexpr Word reach = 8;
  static constexpr int stay = -1;

  enum Mark : std::uint8_t { crate = 1, bomb = 2, enemy = 4, danger = 8, fire = 16 };

  /// A cell that can be walked to, and the direction in which to set off for it.
  struct Route {
    Cell end;
    int first_step = stay;
  };

  Chart(const Bomber& game, Cell middle, Poses drawn);

  void add_bomb(Cell cell);
  /// False for a cell that is off the chart.
  bool has(Cell cell, unsigned marks) const {
    return covers(cell) && (marks_[index_of(cell)] & marks) != 0;
  }
  /// Whether a bomb at `cell` would reach a crate or an enemy.
  bool is_worth_bombing(Cell cell) const;

  /// The route from the middle to the nearest of the cells with the least `cost`, through none that
  /// has a mark in `avoided`. Ties go to `first_direction` and those after it.
  template <class Cost>
  Route best_route(unsigned avoided, int first_direction, Cost cost) const {
    std::array<Route, cells> found{{{middle_}}};
    std::array<bool, cells> is_found{};
    is_found[index_of(middle_)] = true;
    Route best = found[0];
    int least = cost(middle_);
    for (std::size_t next = 0, count = 1; next < count && least > 0; ++next) {
      for (int turn = 0; turn < directions; ++turn) {
        const int direction = (first_direction + turn) % directions;
        const Cell cell = moved(found[next].end, direction);
        if (!covers(cell) || grid_.is_wall(cell) || has(cell, avoided | crate | bomb)) continue;
        if (std::exchange(is_found[index_of(cell)], true)) continue;
        found[count++] = {cell, next == 0 ? direction : found[next].first_step};
        if (const int its_cost = cost(cell); its_cost < least) {
          least = its_cost;
          best = found[count - 1];
        }
      }
    }
    return best;
  }

 private:
  static constexpr Word side = 2 * reach + 1;
  static constexpr std::size_t cells = std::size_t{side} * side;

  bool covers(Cell cell) const {
    return std::abs(cell.x - middle_.x) <= reach && std::abs(cell.y - middle_.y) <= reach;
  }
  std::size_t index_of(Cell cell) const {
    return (cell.y - middle_.y + reach) * side + (cell.x - middle_.x + reach);
  }
  void mark(Cell cell, unsigned marks);
  void mark_blast(Cell cell, unsigned marks);
  Word arm(Cell cell, int direction) const;

  const Grid& grid_;
  Cell middle_;
  std::array<std::uint8_t, cells> marks_{};
};

inline Cell cell_of_pose(const Pose& pose) {
  return {nearest(pose.position.x), nearest(pose.position.y)};
}

}  // namespace laglab::bomber
