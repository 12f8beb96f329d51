#include "game/arena/layout.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/random.hpp"

namespace laglab::arena {

namespace {

constexpr double smallest_side = 16;
/// Keeps a coordinate within 22 bits.
constexpr double largest_side = 1500;
/// A usual deathmatch map: 64 m a side for 16 players.
constexpr double usual_side = 64;
constexpr double usual_slots = 16;

/// Room for a flight of stairs and its platform between two lanes.
constexpr Word least_plot = to_units(8);
/// The free strip inside each edge of a plot; wider than a hull.
constexpr Word lane = to_units(1);

double side_in_metres(const GameSetup& setup) {
  if (setup.level_size == 0) {
    return std::clamp(usual_side * std::sqrt(setup.slots / usual_slots), usual_side, largest_side);
  }
  if (setup.level_size >= smallest_side && setup.level_size <= largest_side) {
    return setup.level_size;
  }
  throw std::invalid_argument("the level size of arena must be between 16m and 1500m");
}

/// Puts one feature at a random place in a plot, lying along either axis.
class PlotBuilder {
 public:
  PlotBuilder(std::vector<Box>& boxes, Random& random, Spot corner, Word plot)
      : boxes_(boxes), random_(random), corner_(corner), plot_(plot) {}

  /// Three plots in eight stay open, which leaves room to turn at a run.
  void build() {
    switch (random_.below(8)) {
      case 0:
      case 1: return block(0.8, 1.4, 4);  // a pillar
      case 2: return block(1, 1.6, 1);    // a crate, low enough to jump on
      case 3: return cover();
      case 4: return stairs();
      default: return;
    }
  }

 private:
  Word length_between(double least, double most) {
    return random_.between(to_units(least), to_units(most));
  }

  void block(double least_width, double most_width, double height) {
    const Word width = length_between(least_width, most_width);
    choose_site(width, width);
    add(0, width, to_units(height));
  }

  void cover() {
    const Word length = length_between(2, 4);
    choose_site(length, to_units(0.4));
    add(0, length, to_units(2));
  }

  void stairs() {
    constexpr int steps = 5;
    constexpr Word tread = to_units(0.6);
    constexpr Word rise = to_units(0.25);
    const Word length = steps * tread + length_between(2, 3);
    choose_site(length, length_between(2, 3));
    for (int step = 0; step < steps; ++step) {
      add(step * tread, (step + 1) * tread, (step + 1) * rise);
    }
    add(steps * tread, length, (steps + 1) * rise);
  }

  void choose_site(Word length, Word width) {
    length_ = length;
    width_ = width;
    along_ = random_.between(lane, plot_ - lane - length);
    across_ = random_.between(lane, plot_ - lane - width);
    reversed_ = random_.below(2) == 0;
    along_y_ = random_.below(2) == 0;
  }

  /// A box as wide as the site, between two distances along it.
  void add(Word from, Word to, Word top) {
    const Word start = along_ + (reversed_ ? length_ - to : from);
    const Spot low = along_y_ ? Spot{across_, start} : Spot{start, across_};
    const Spot size = along_y_ ? Spot{width_, to - from} : Spot{to - from, width_};
    const Word west = corner_.x + low.x;
    const Word south = corner_.y + low.y;
    boxes_.push_back({west, south, west + size.x, south + size.y, top});
  }

  std::vector<Box>& boxes_;
  Random& random_;
  Spot corner_;
  Word plot_;
  Word length_ = 0;
  Word width_ = 0;
  Word along_ = 0;
  Word across_ = 0;
  bool reversed_ = false;
  bool along_y_ = false;
};

}  // namespace

Level generate_level(const GameSetup& setup) {
  const Word side = to_units(side_in_metres(setup));
  const int plots = side / least_plot;
  const Word plot = side / plots;
  Random random(stream_seed(setup.level_seed, "level"));
  std::vector<Box> boxes;
  for (int row = 0; row < plots; ++row) {
    for (int column = 0; column < plots; ++column) {
      PlotBuilder(boxes, random, {column * plot, row * plot}, plot).build();
    }
  }
  return {side, std::move(boxes)};
}

Spot spawn_spot(const Level& level, std::uint64_t level_seed, Slot slot, Word life) {
  Random random(hash_combine(hash_combine(stream_seed(level_seed, "spawn"), slot), life));
  const int plots = level.side() / least_plot;
  const Word x = random.between(1, plots - 1) * (level.side() / plots);
  return {x, random.between(lane, level.side() - lane)};
}

}  // namespace laglab::arena
