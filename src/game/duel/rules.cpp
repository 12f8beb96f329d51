#include "game/duel/rules.hpp"

#include <cstdlib>

#include "core/maths.hpp"
#include "game/counters.hpp"
#include "game/round_clock.hpp"

namespace laglab::duel {

namespace {

/// Long enough for the players to see how the round ended.
constexpr Time pause_time = 1s;
/// A blow also meets a fighter who stands this far behind, inside the attacker.
constexpr Word body_depth = centimetres(25);
/// The most by which the heights of two fighters' feet may differ for a blow to meet.
constexpr Word tallness = centimetres(110);
constexpr Word ankle_height = centimetres(30);
/// What a blocked blow costs, so that no one can block for ever.
constexpr Word chip_damage = 1;

Word stage_width(const GameSetup& setup) {
  const double metres = setup.level_size > 0 ? setup.level_size : 4 + 2 * setup.slots;
  return nearest(metres * units_per_metre);
}

bool meets(ConstRow attacker, Stance blow, ConstRow victim, Stance guard) {
  const std::int64_t ahead =
      (std::int64_t{victim[body_field::x]} - attacker[body_field::x]) * blow.forward();
  if (ahead < -body_depth || ahead > attacks[attack_index(blow.action)].reach) return false;
  if (blow.action == Action::punch && guard.action == Action::crouch) return false;
  return std::abs(std::int64_t{victim[body_field::y]} - attacker[body_field::y]) <=
         (blow.action == Action::sweep ? ankle_height : tallness);
}

bool is_blocked(Stance blow, Stance guard) {
  if (guard.faces_left == blow.faces_left) return false;
  return (guard.action == Action::block_high && blow.action != Action::sweep) ||
         (guard.action == Action::block_low && blow.action != Action::smash);
}

}  // namespace

Duel::Duel(const GameSetup& setup)
    : slots_(std::min(setup.slots, most_fighters)),
      stage_width_(stage_width(setup)),
      moves_(setup.tick_rate, stage_width_),
      round_ticks_(round_ticks(setup.rules.round, setup.tick_rate)),
      pause_ticks_(setup.tick_rate.ticks_covering(pause_time)),
      schema_(game_schema(stage_width_, slots_)) {}

void Duel::start_round(World& world) const {
  world.create(world.id_of(table::round, 0));
  for (Slot slot = 0; slot < slots_; ++slot) {
    if (world.exists(slot)) begin_life(world.row(slot), slot);
  }
}

void Duel::add_player(World& world, Slot slot) const { begin_life(world.create(slot), slot); }

void Duel::step_world(World& world, Tick tick) const {
  const Row round = world.row(world.id_of(table::round, 0));
  const auto enter = [&](Word next) {
    round[round_field::phase] = next;
    round[round_field::began] = static_cast<Word>(tick);
  };
  if (round[round_field::phase] == phase::starting) enter(phase::fighting);
  const Tick age = static_cast<std::uint32_t>(tick - round[round_field::began]);
  if (round[round_field::phase] == phase::decided) {
    if (age >= pause_ticks_) start_round(world);
    return;
  }

  int present = 0;
  int standing = 0;
  bool any_strikes = false;
  for (Slot slot = 0; slot < slots_; ++slot) {
    present += world.exists(slot) ? 1 : 0;
    standing += is_alive(world.row(slot)) ? 1 : 0;
    any_strikes = any_strikes || Stance::of(world.row(slot)).strikes;
  }
  if ((standing <= 1 && standing < present) || age >= round_ticks_) {
    award_round(world);
    enter(phase::decided);
  } else if (any_strikes) {
    land_blows(world);
  }
}

void Duel::begin_life(Row body, Slot slot) const {
  const Word x = static_cast<Word>(std::int64_t{stage_width_} * (slot + 1) / (slots_ + 1));
  body[body_field::x] = x;
  body[body_field::y] = 0;
  body[body_field::stance] = Stance{.faces_left = x > stage_width_ / 2}.packed();
  body[body_field::health] = full_health;
  body[body_field::life] = next_life(body[body_field::life]);
}

/// Every blow meets the stances from before any of them, so two on one tick both land.
void Duel::land_blows(World& world) const {
  std::array<Stance, most_fighters> before{};
  for (Slot slot = 0; slot < slots_; ++slot) {
    Stance stance = before[slot] = Stance::of(world.row(slot));
    stance.strikes = false;
    world.row(slot)[body_field::stance] = stance.packed();
  }
  for (Slot attacker = 0; attacker < slots_; ++attacker) {
    const Stance blow = before[attacker];
    if (!blow.strikes || attack_index(blow.action) >= attacks.size()) continue;
    for (Slot victim = 0; victim < slots_; ++victim) {
      const Row body = world.row(victim);
      if (victim != attacker && is_alive(body) &&
          meets(world.row(attacker), blow, body, before[victim])) {
        take_blow(body, before[victim], blow);
      }
    }
  }
}

void Duel::take_blow(Row victim, Stance guard, Stance blow) const {
  Word damage = chip_damage;
  if (!is_blocked(blow, guard)) {
    damage = attacks[attack_index(blow.action)].damage;
    const Stance stunned{moves_.stun_ticks(blow.action), guard.airborne, Action::stunned,
                         !blow.faces_left};
    victim[body_field::stance] = stunned.packed();
  }
  Word& health = victim[body_field::health];
  health = std::max(health, damage) - damage;
  if (health == 0) victim[body_field::life] = ended_life(victim[body_field::life]);
}

void Duel::award_round(World& world) const {
  Word most = 0;
  Row winner;
  for (Slot slot = 0; slot < slots_; ++slot) {
    const Word health = world.row(slot)[body_field::health];
    if (health < most) continue;
    winner = health > most ? world.row(slot) : Row{};
    most = health;
  }
  if (!winner.empty()) winner[body_field::wins] = raised_score(winner[body_field::wins]);
}

}  // namespace laglab::duel
