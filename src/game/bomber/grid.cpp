#include "game/bomber/grid.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/samplers.hpp"

namespace laglab::bomber {

namespace {

/// As arena's. The largest level takes 9 MB.
constexpr double smallest_side = 16;
constexpr double largest_side = 1500;
/// Four players then have the classic 13 cells.
constexpr int cells_between_starts = 6;
/// A few bombs' work lies between two players.
constexpr double crate_share = 0.4;
/// Each crate is an entity, so a level that is far too large for its players gets them thinly.
constexpr double most_crates_a_slot = 64;

int starts_in_a_row(int slots) {
  int starts = 2;
  while (starts * starts < slots) ++starts;
  return starts;
}

Word side_for(const GameSetup& setup) {
  if (setup.level_size == 0) return starts_in_a_row(setup.slots) * cells_between_starts + 1;
  if (setup.level_size >= smallest_side && setup.level_size <= largest_side) {
    return (static_cast<Word>(setup.level_size) - 1) | 1;
  }
  throw std::invalid_argument("the level size of bomber must be between 16m and 1500m");
}

}  // namespace

Grid::Grid(const GameSetup& setup)
    : starts_in_a_row_(starts_in_a_row(setup.slots)),
      side_(side_for(setup)),
      crate_at_(index_of({0, side_}), no_crate) {
  scatter_crates(setup);
}

void Grid::scatter_crates(const GameSetup& setup) {
  std::vector<bool> kept_free(size());
  for (Slot slot = 0; slot < setup.slots; ++slot) {
    kept_free[index_of(start_of(slot))] = true;
    for (int direction = 0; direction < directions; ++direction) {
      kept_free[index_of(moved(start_of(slot), direction))] = true;
    }
  }
  Random random(stream_seed(setup.level_seed, "level"));
  const Chance has_crate(std::min(crate_share, most_crates_a_slot * setup.slots / (side_ * side_)));
  for (Word y = 0; y < side_; ++y) {
    for (Word x = 0; x < side_; ++x) {
      const Cell cell{x, y};
      if (is_wall(cell) || kept_free[index_of(cell)] || !has_crate.happens(random)) continue;
      crate_at_[index_of(cell)] = static_cast<int>(crates_.size());
      crates_.push_back(cell);
    }
  }
}

Cell Grid::start_of(Slot slot) const {
  const auto odd_line = [&](int start) {
    return 1 + 2 * (start * (side_ / 2 - 1) / (starts_in_a_row_ - 1));
  };
  return {odd_line(slot % starts_in_a_row_), odd_line(slot / starts_in_a_row_)};
}

std::uint64_t Grid::hash() const {
  std::uint64_t hash = scramble(side_);
  for (const Cell cell : crates_) hash = hash_combine(hash, index_of(cell));
  return hash;
}

}  // namespace laglab::bomber
