#include "game/arena/arena.hpp"

#include "game/arena/rules.hpp"
#include "game/arena/scripts.hpp"

namespace laglab {

namespace {

template <auto Make>
std::unique_ptr<Script> on_arena(const Game& game, std::uint64_t seed) {
  return Make(dynamic_cast<const arena::Arena&>(game), seed);
}

}  // namespace

GameKind arena_kind() {
  return {
      "arena",
      "a 3D shooter in a level of boxes generated from the seed",
      arena::input_schema(),
      [](const GameSetup& setup) { return std::make_unique<arena::Arena>(setup); },
      {{"strafe_jump", "jumps without pause and gains speed by strafing in the air",
        on_arena<arena::make_strafe_jump>},
       {"roam", "runs at about 8 m/s, always turning, and jumps about every 3 s",
        on_arena<arena::make_roam>},
       {"wall_hug", "runs round the level while pressing against its walls",
        on_arena<arena::make_wall_hug>},
       {"fight", "seeks enemies out, strafes, and shoots with a person's error and reaction time",
        on_arena<arena::make_fight>},
       {"edge_shot", "stands still and fires with no spread just inside the edge of a drawn enemy",
        on_arena<arena::make_edge_shot>}},
      {"teams", "round", "respawn", "player_collision"}};
}

}  // namespace laglab
