#include "game/bomber/walker.hpp"

#include <algorithm>
#include <cstdlib>

#include "game/bomber/surroundings.hpp"

namespace laglab::bomber {

namespace {

int heading_of(ConstRow body) { return body[body_field::heading] & (directions - 1); }

Word distance_to(ConstRow body, Cell cell) {
  return std::abs(cell.x * units_per_cell - body[body_field::x]) +
         std::abs(cell.y * units_per_cell - body[body_field::y]);
}

/// The body blocks the cell for itself at once, so its own bomb never surprises its prediction.
void lay_bomb(const Timing& timing, Row body) {
  const Cell cell = cell_of_body(body);
  if (body[body_field::reload] > 0 || is_blocked(body, cell)) return;
  body[body_field::reload] = timing.reload;
  body[body_field::laid_x] = cell.x;
  body[body_field::laid_y] = cell.y;
  note_blocked(body, cell);
}

/// Takes a direction that is pressed and open, and says whether there is one. The present heading
/// comes last, so a diagonal takes each turning that it passes.
bool set_off(const Grid& grid, Row body, ConstRow input) {
  for (int turn = 1; turn <= directions; ++turn) {
    const int direction = (heading_of(body) + turn) % directions;
    if (input[direction] == 0 || input[(direction + 2) % directions] != 0) continue;
    const Cell next = moved(cell_of_body(body), direction);
    if (grid.is_wall(next) || is_blocked(body, next)) continue;
    body[body_field::heading] = direction;
    return true;
  }
  return false;
}

}  // namespace

Cell destination_of(ConstRow body) {
  const Cell ahead = moved({}, heading_of(body));
  const auto line = [](Word at, Word step) {
    return (at + (step > 0 ? units_per_cell - 1 : 0)) / units_per_cell;
  };
  return {line(body[body_field::x], ahead.x), line(body[body_field::y], ahead.y)};
}

void step_body(const Grid& grid, const Timing& timing, Row body, ConstRow input) {
  if (body[body_field::reload] > 0) --body[body_field::reload];
  if (input[input_field::bomb] != 0) lay_bomb(timing, body);

  for (Word left = timing.stride; left > 0;) {
    const Word to_go = distance_to(body, destination_of(body));
    if (to_go == 0 && !set_off(grid, body, input)) return;
    const Word step = std::min(left, to_go == 0 ? units_per_cell : to_go);
    const Cell to = moved({body[body_field::x], body[body_field::y]}, heading_of(body), step);
    body[body_field::x] = to.x;
    body[body_field::y] = to.y;
    left -= step;
  }
}

}  // namespace laglab::bomber
