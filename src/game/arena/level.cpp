#include "game/arena/level.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/hash.hpp"

namespace laglab::arena {

Level::Level(Word side, std::vector<Box> boxes)
    : side_(side),
      columns_((side >> cell_bits) + 1),
      boxes_(std::move(boxes)),
      cell_starts_(cell_at(0, columns_) + 1) {
  const auto line_of = [&](Word at) { return std::clamp(at, 0, side_) >> cell_bits; };
  const auto for_each_cell_near = [&](const Box& box, auto visit) {
    for (int row = line_of(box.south - reach); row <= line_of(box.north + reach); ++row) {
      for (int column = line_of(box.west - reach); column <= line_of(box.east + reach); ++column) {
        visit(cell_starts_[cell_at(column, row)]);
      }
    }
  };
  // A counting sort: the sums mark each cell's end, and filling moves them back to its start.
  for (const Box& box : boxes_) for_each_cell_near(box, [](std::uint32_t& count) { ++count; });
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
  cell_boxes_.resize(cell_starts_.back());
  for (const Box& box : boxes_) {
    for_each_cell_near(box, [&](std::uint32_t& end) { cell_boxes_[--end] = box; });
  }
}

std::uint64_t Level::hash() const {
  std::uint64_t hash = scramble(side_);
  for (const Box& box : boxes_) {
    hash = hash_words(std::array{box.west, box.south, box.east, box.north, box.top}, hash);
  }
  return hash;
}

}  // namespace laglab::arena
