#include "game/swarm/fields.hpp"

#include "game/counters.hpp"

namespace laglab::swarm {

namespace {

constexpr int order_bits = bits_for(order::hold);
constexpr int place_bits = bits_for(far_edge);

Schema commander_schema() {
  std::vector<Field> fields = input_schema().fields();
  for (Field& field : fields) field.flags = flag::predicted | flag::owner_only;
  fields.push_back({"life", life_bits, flag::life});
  fields.push_back({"kills", score_bits, flag::is_signed});
  return {"commander", std::move(fields)};
}

}  // namespace

Schema input_schema() {
  return {"input",
          {{"order", order_bits},
           {"squad", bits_for(squads_a_slot - 1)},
           {"x", place_bits, 0, 1.0 / far_edge},
           {"y", place_bits, 0, 1.0 / far_edge}}};
}

GameSchema game_schema(Word side, int slots, int units) {
  constexpr double metres = 1.0 / steps_per_metre;
  const Schema squad{"squad", {{"order", order_bits}, {"to_x", place_bits}, {"to_y", place_bits}}};
  // Clients see a unit in steps of 6 cm.
  const Schema unit{"unit",
                    {{"x", bits_for(side), flag::position, metres, 12, 8},
                     {"y", bits_for(side), flag::position, metres, 12, 8},
                     {"health", bits_for(full_health)},
                     {"engaged", 1},
                     {"life", life_bits, flag::life},
                     {"fell", 32}}};
  return {input_schema(),
          {{commander_schema(), slots}, {squad, slots * squads_a_slot}, {unit, units}}};
}

}  // namespace laglab::swarm
