#include "game/swarm/rules.hpp"

#include <array>
#include <cmath>
#include <cstdlib>

#include "core/maths.hpp"
#include "game/counters.hpp"

namespace laglab::swarm {

namespace {

constexpr double metres_a_second = 4;
/// Four blows kill, so an even fight lasts two seconds.
constexpr Time reload_time = 500ms;
constexpr Word damage = 10;
/// 800 units get a map of 85 m, which they cross in 20 s.
constexpr double square_metres_a_unit = 9;
constexpr double least_side_metres = 16;

Word side_of(const GameSetup& setup) {
  const double fitting =
      std::max(least_side_metres, std::sqrt(square_metres_a_unit * setup.rules.units));
  return nearest((setup.level_size > 0 ? setup.level_size : fitting) * steps_per_metre);
}

}  // namespace

Swarm::Swarm(const GameSetup& setup)
    : slots_(setup.slots),
      first_unit_(slots_ * (1 + squads_a_slot)),
      side_(side_of(setup)),
      stride_(nearest(metres_a_second * steps_per_metre / setup.tick_rate.hertz())),
      reload_(setup.tick_rate.ticks_covering(reload_time)),
      respawn_(setup.tick_rate.ticks_covering(setup.rules.respawn)),
      schema_(game_schema(side_, slots_, setup.rules.units)) {
  Random random(stream_seed(setup.level_seed, "swarm"));
  muster(random);
}

/// Bases are spread evenly round a square, and a squad has about a square metre for each unit.
void Swarm::muster(Random& random) {
  constexpr Word margin = far_edge / 5;
  constexpr Word edge = far_edge - 2 * margin;
  for (Slot slot = 0; slot < slots_; ++slot) {
    const Word along = 4 * edge * slot / slots_;
    const Word rest = along % edge;
    const std::array<Point, 4> sides{
        {{rest, 0}, {edge, rest}, {edge - rest, edge}, {0, edge - rest}}};
    bases_.push_back({margin + sides[along / edge].x, margin + sides[along / edge].y});
  }
  const int units = schema_.tables[table::units].capacity;
  const int squads = slots_ * squads_a_slot;
  const Word spread = nearest(std::sqrt(1.0 * units / squads) * steps_per_metre / 2);
  level_hash_ = scramble(side_);
  for (int index = 0; index < units; ++index) {
    const Word x = random.between(-spread, spread);
    const Word y = random.between(-spread, spread);
    troops_.push_back({index % slots_, slots_ + index % squads, {x, y}});
    level_hash_ = hash_words(std::array{x, y}, level_hash_);
  }
}

void Swarm::start_round(World& world) const {
  for (Slot slot = 0; slot < slots_; ++slot) {
    if (!world.exists(slot)) continue;
    const Word life = world.row(slot)[body_field::life];
    world.create(slot)[body_field::life] = next_life(life);
  }
  for (EntityId squad = slots_; squad < first_unit_; ++squad) world.create(squad);
  for (EntityId id = first_unit_; id < world.size(); ++id) {
    begin_life(world.exists(id) ? world.row(id) : world.create(id), troops_[id - first_unit_]);
  }
}

void Swarm::add_player(World& world, Slot slot) const {
  world.create(slot)[body_field::life] = next_life(0);
}

void Swarm::step_player(Row body, ConstRow input) const {
  if (input[input_field::order] != order::none) copy_row(input, body);
}

void Swarm::step_world(World& world, Tick tick) const {
  pass_on_orders(world);
  for (EntityId squad = slots_; squad < first_unit_; ++squad) march(world, squad);
  Front front(side_);
  for (EntityId id = world.size() - 1; id >= first_unit_; --id) {
    const Troop& troop = troops_[id - first_unit_];
    const Row unit = world.row(id);
    if (is_alive(unit)) {
      front.add(id, troop.owner, unit);
    } else if (static_cast<std::uint32_t>(tick - unit[unit_field::fell]) >= respawn_) {
      begin_life(unit, troop);
    }
  }
  // Units take turns, each once in a reload.
  for (Tick id = first_unit_ + tick % reload_; id < world.size(); id += reload_) {
    strike(world, tick, static_cast<EntityId>(id), front);
  }
}

Swarm::Point Swarm::on_map(Point place) const {
  const auto line = [&](std::int64_t at) { return static_cast<Word>(at * side_ / far_edge); };
  return {line(place.x), line(place.y)};
}

Swarm::Point Swarm::place_in_squad(const Troop& troop, Point middle) const {
  const auto line = [&](Word at) { return std::min(std::max(at, 0), side_); };
  return {line(middle.x + troop.offset.x), line(middle.y + troop.offset.y)};
}

void Swarm::begin_life(Row unit, const Troop& troop) const {
  const Point start = place_in_squad(troop, on_map(bases_[troop.owner]));
  unit[unit_field::x] = start.x;
  unit[unit_field::y] = start.y;
  unit[unit_field::health] = full_health;
  unit[unit_field::engaged] = 0;
  unit[unit_field::life] = next_life(unit[unit_field::life]);
}

void Swarm::pass_on_orders(World& world) const {
  for (Slot slot = 0; slot < slots_; ++slot) {
    const ConstRow body = world.row(slot);
    if (body[body_field::order] == order::none) continue;
    const int index = (body[body_field::squad] & (squads_a_slot - 1)) * slots_ + slot;
    const Row squad = world.row(world.id_of(table::squads, index));
    squad[squad_field::order] = body[body_field::order];
    squad[squad_field::x] = body[body_field::x];
    squad[squad_field::y] = body[body_field::y];
  }
}

void Swarm::march(World& world, EntityId squad) const {
  const ConstRow orders = world.row(squad);
  const Word given = orders[squad_field::order];
  if (given != order::move && given != order::attack) return;
  const Point middle = on_map({orders[squad_field::x], orders[squad_field::y]});
  for (int index = squad - slots_; index < std::ssize(troops_); index += slots_ * squads_a_slot) {
    const Row unit = world.row(first_unit_ + index);
    if (is_alive(unit) && (given == order::move || unit[unit_field::engaged] == 0))
      walk(unit, place_in_squad(troops_[index], middle));
  }
}

void Swarm::walk(Row unit, Point goal) const {
  const std::int64_t east = std::int64_t{goal.x} - unit[unit_field::x];
  const std::int64_t north = std::int64_t{goal.y} - unit[unit_field::y];
  // An octagon stands in for the circle, to within 7%.
  const std::int64_t longer = std::max(std::abs(east), std::abs(north));
  const std::int64_t distance = longer + 3 * (std::abs(east) + std::abs(north) - longer) / 8;
  const bool arrives = distance <= stride_;
  unit[unit_field::x] += static_cast<Word>(arrives ? east : east * stride_ / distance);
  unit[unit_field::y] += static_cast<Word>(arrives ? north : north * stride_ / distance);
}

void Swarm::strike(World& world, Tick tick, EntityId id, const Front& front) const {
  const Troop& troop = troops_[id - first_unit_];
  const Row unit = world.row(id);
  if (!is_alive(unit)) return;
  const bool is_moving = world.row(troop.squad)[squad_field::order] == order::move;
  const auto enemy = is_moving ? std::nullopt : front.enemy_near(troop.owner, unit);
  unit[unit_field::engaged] = enemy ? 1 : 0;
  if (!enemy || !is_alive(world.row(*enemy))) return;

  const Row victim = world.row(*enemy);
  victim[unit_field::health] = std::max(victim[unit_field::health], damage) - damage;
  if (victim[unit_field::health] > 0) return;
  victim[unit_field::life] = ended_life(victim[unit_field::life]);
  victim[unit_field::fell] = static_cast<Word>(tick);
  if (!world.exists(troop.owner)) return;
  Word& kills = world.row(troop.owner)[body_field::kills];
  kills = raised_score(kills);
}

}  // namespace laglab::swarm
