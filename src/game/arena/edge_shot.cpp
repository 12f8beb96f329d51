// The edge_shot script: a player who stands still and grazes what its screen shows, so that its
// shots miss if the server rewinds to anything but the drawn pose.
#include "game/arena/scripts.hpp"
#include "game/arena/sight.hpp"
#include "game/arena/targeting.hpp"

namespace laglab::arena {

namespace {

/// How far inside the torso it aims. That covers the 1.25 cm by which a snapshot rounds a position
/// and the 5 mm that a unit of angle comes to at `range`, and is 3 ms of a run.
constexpr double inset = 0.025;
constexpr double range = 50;
/// The edges take turns, so that a rewind that is too long shows as well as one that is too short.
/// This is no multiple of the rail's interval.
constexpr Time time_on_an_edge = 700ms;

class EdgeShot final : public Script {
 public:
  explicit EdgeShot(const Arena& arena) : arena_(arena) {}

  void press(const Senses& senses, Row input) override {
    input[input_field::weapon] = weapon_number::rail;
    const Pose* target =
        has_living_body(senses) ? nearest_enemy_in_sight(arena_, senses, range) : nullptr;
    if (target != nullptr) view_ = view_of_edge(senses, target->position);
    view_.write_to(input);
    if (target == nullptr) return;
    // A body may be in sight while the chosen edge is behind cover.
    input[input_field::fire] = 1;
    if (!would_hit(senses, input, target->id)) input[input_field::fire] = 0;
  }

 private:
  static View view_of_edge(const Senses& senses, Vec3 target) {
    const Hitbox& torso = hitboxes[part::torso];
    const Vec3 line =
        target + Vec3{0, 0, (torso.bottom + torso.top) / 2} - eye_of(position_of(senses.body));
    const double side = senses.elapsed / time_on_an_edge % 2 == 0 ? 1 : -1;
    const auto corner = [&](Vec3 view) {
      return line + left_corner(view, torso.half_width - inset) * side;
    };
    // Close up, the outermost corner is the one as seen along the edge, not along the middle.
    return view_along(corner(corner(line)));
  }

  bool would_hit(const Senses& senses, ConstRow input, Slot target) const {
    const std::optional<Shot> shot = arena_.armoury().aim(senses.slot, senses.body, input, 0);
    const std::optional<Hit> hit =
        shot ? arena_.armoury().cast(*shot, senses.others) : std::nullopt;
    return hit && hit->victim == target;
  }

  const Arena& arena_;
  View view_;
};

}  // namespace

std::unique_ptr<Script> make_edge_shot(const Arena& arena, std::uint64_t /*seed*/) {
  return std::make_unique<EdgeShot>(arena);
}

}  // namespace laglab::arena
