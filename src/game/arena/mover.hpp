// The mover: one tick of running, jumping and colliding, for the server and for prediction alike.
#pragma once

#include "core/angle.hpp"
#include "core/time.hpp"
#include "game/arena/level.hpp"

namespace laglab::arena {

/// In metres and seconds, or in units where the type is Word. The defaults are near Quake III's,
/// taking its unit as an inch.
struct Tuning {
  double run_speed = 8;
  double walk_speed = 4;
  /// The speed gained in a second, as a multiple of the wished speed.
  double ground_acceleration = 10;
  double air_acceleration = 1;
  /// The speed lost in a second, as a multiple of the present speed.
  double friction = 6;
  /// Slower bodies are braked as if this fast, so that they do come to rest.
  double stop_speed = 2.5;
  /// Bounds strafe jumping, and with it a stride, which has to stay within Level::reach.
  double speed_limit = 24;
  double gravity = 20;
  double jump_speed = 6.75;
  /// Each jump's speed is off by up to this share, so that a wrong draw shows as an error.
  double jump_spread = 0.03;
  /// Half the hull's width; less than Level::reach.
  Word hull_radius = to_units(0.4);
  Word step_height = to_units(0.45);

  /// A tick is this many equal slices of physics.
  int slices = 1;
  double slice_seconds = 1.0 / 60;
  double velocity_units = 128;
};

/// The default tuning, with the slices and velocity units of a tick rate.
Tuning tuning_for(Rate tick_rate);

/// The input's pitch, kept short of straight up and down.
Angle pitch_of(ConstRow input);

void move_body(const Level& level, const Tuning& tuning, Row body, ConstRow input);

/// Moves a body over the ground by up to a stride, as far as walls and boxes let it.
void shove_body(const Level& level, const Tuning& tuning, Row body, Spot push);

}  // namespace laglab::arena
