// The roam script: a player who runs about, looks around and jumps now and then.
#include <cmath>

#include "core/samplers.hpp"
#include "game/arena/scripts.hpp"
#include "game/arena/steering.hpp"

namespace laglab::arena {

namespace {

constexpr double fastest_turn = 180;
/// A wrist takes about this long to change its speed.
constexpr double easing_seconds = 0.08;
/// A swerve is planned to take this long, and ends at the first look that finds the way clear.
constexpr double swerve_seconds = 0.2;
/// Players keep their eyes near the horizon.
constexpr double widest_pitch = 25;

/// An angle whose rate of turn eases towards a wanted rate, in units a tick.
struct Sweep {
  Angle angle = 0;
  double rate = 0;

  /// Always moves the angle.
  void advance(double wanted_rate, double easing) {
    rate += (wanted_rate - rate) * easing;
    const int turn = nearest(rate);
    angle = static_cast<Angle>(angle + (turn != 0 ? turn : side()));
  }

  int side() const { return rate < 0 ? -1 : 1; }
};

class Roam final : public Script {
 public:
  Roam(const Arena& arena, std::uint64_t seed)
      : arena_(arena),
        random_(seed),
        turn_limit_(turn_per_tick(arena, fastest_turn)),
        easing_(1 / (1 + easing_seconds * arena.tick_rate().hertz())),
        yaw_{static_cast<Angle>(random_.below(full_turn))},
        until_jump_(ticks_between(arena_, random_, 0, 3)) {}

  void press(const Senses& senses, Row input) override {
    if (--until_wander_ <= 0) wander();
    if (--until_look_ <= 0) look_ahead(senses.body);
    yaw_.advance(swerve_rate_ != 0 ? swerve_rate_ : wander_rate_, easing_);

    if (--until_nod_ <= 0) nod();
    if (until_nod_ > nod_ticks_) pitch_.advance(nod_rate_, easing_);

    input[input_field::yaw] = yaw_.angle;
    input[input_field::pitch] = pitch_.angle;
    input[input_field::forward] = full_stick;
    if (--until_jump_ <= 0) {
      input[input_field::jump] = 1;
      until_jump_ = ticks_between(arena_, random_, 2, 4);
    }
  }

 private:
  /// Gentle turns are the most common.
  void wander() {
    until_wander_ = ticks_between(arena_, random_, 0.3, 1.2);
    const double share = sample_uniform(random_, -1, 1);
    wander_rate_ = share * std::abs(share) * turn_limit_;
  }

  void look_ahead(ConstRow body) {
    until_look_ = ticks_in(arena_, seconds_between_looks);
    const int turn = body.empty() ? 0 : turn_to_open_ground(arena_, body, yaw_.angle, yaw_.side());
    swerve_rate_ = limited(turn / static_cast<double>(ticks_in(arena_, swerve_seconds)));
    // Wandering on would lead straight back to what was just avoided.
    if (swerve_rate_ * wander_rate_ < 0) wander_rate_ = -wander_rate_;
  }

  /// The pitch moves for a while, then rests for as long.
  void nod() {
    nod_ticks_ = ticks_between(arena_, random_, 0.2, 0.6);
    until_nod_ = 2 * nod_ticks_;
    const int goal = angle_from_degrees(sample_uniform(random_, -widest_pitch, widest_pitch));
    nod_rate_ = limited((goal - turn_between(0, pitch_.angle)) / static_cast<double>(nod_ticks_));
    pitch_.rate = 0;
  }

  double limited(double rate) const { return std::clamp(rate, -turn_limit_, turn_limit_); }

  const Arena& arena_;
  Random random_;
  double turn_limit_;
  double easing_;
  Sweep yaw_;
  Sweep pitch_;
  double wander_rate_ = 0;
  double swerve_rate_ = 0;
  double nod_rate_ = 0;
  int nod_ticks_ = 0;
  int until_wander_ = 0;
  int until_look_ = 0;
  int until_nod_ = 0;
  int until_jump_;
};

}  // namespace

std::unique_ptr<Script> make_roam(const Arena& arena, std::uint64_t seed) {
  return std::make_unique<Roam>(arena, seed);
}

}  // namespace laglab::arena
