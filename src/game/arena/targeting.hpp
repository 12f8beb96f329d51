// What the scripts that shoot share: choosing an enemy, and the angles that point at it.
#pragma once

#include "core/angle.hpp"
#include "game/arena/rules.hpp"
#include "game/script.hpp"

namespace laglab::arena {

struct View {
  Angle yaw = 0;
  Angle pitch = 0;

  void write_to(Row input) const {
    input[input_field::yaw] = yaw;
    input[input_field::pitch] = pitch;
  }
};

View view_along(Vec3 line);

inline bool has_living_body(const Senses& senses) {
  return !senses.body.empty() && is_alive(senses.body);
}

// These need a body in `senses`, and give null if there is no such living enemy.
const Pose* nearest_enemy(const Arena& arena, const Senses& senses);
const Pose* nearest_enemy_in_sight(const Arena& arena, const Senses& senses, double range);

}  // namespace laglab::arena
