// The wall_hug script: a player who circles the level, colliding with its walls on every tick.
#include "core/random.hpp"
#include "game/arena/scripts.hpp"
#include "game/arena/steering.hpp"

namespace laglab::arena {

namespace {

constexpr double fastest_turn = 360;
/// Any slant slides off the boxes on the way to a wall; this one reaches the wall soon and then
/// keeps most of the running speed.
constexpr int lean = angle_from_degrees(30);
/// The turn starts this far before a corner, so that the body does not stop in it.
constexpr Word corner_distance = to_units(1.5);

class WallHug final : public Script {
 public:
  WallHug(const Arena& arena, std::uint64_t seed)
      : side_(arena.level().side()),
        turn_limit_(turn_per_tick(arena, fastest_turn)),
        leg_(static_cast<int>(Random(seed).below(4))),
        yaw_(heading()) {}

  void press(const Senses& senses, Row input) override {
    if (!senses.body.empty() && is_at_corner(senses.body)) leg_ = (leg_ + 1) % 4;
    yaw_ = turned_towards(yaw_, heading(), turn_limit_);
    input[input_field::yaw] = yaw_;
    input[input_field::forward] = full_stick;
  }

 private:
  Angle heading() const { return static_cast<Angle>(leg_ * quarter_turn - lean); }

  bool is_at_corner(ConstRow body) const {
    const Word along = body[leg_ % 2 == 0 ? body_field::x : body_field::y];
    return leg_ < 2 ? along >= side_ - corner_distance : along <= corner_distance;
  }

  Word side_;
  int turn_limit_;
  /// Running east, north, west or south, with the wall on the right.
  int leg_;
  Angle yaw_;
};

}  // namespace

std::unique_ptr<Script> make_wall_hug(const Arena& arena, std::uint64_t seed) {
  return std::make_unique<WallHug>(arena, seed);
}

}  // namespace laglab::arena
