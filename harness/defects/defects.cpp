#include "defects/defects.hpp"

#include <algorithm>

#include "defects/client_defects.hpp"
#include "defects/peer_defects.hpp"

namespace laglab {

namespace {

Defect of_client(std::string name, const std::string& part, void (*plant)(ClientParts&),
                 std::string meaning, std::vector<std::string> games) {
  return {.name = std::move(name),
          .meaning = std::move(meaning),
          .part = part,
          .models = {"authoritative"},
          .games = std::move(games),
          .needs_prediction = part != "level",
          .plant = plant};
}

Defect of_peer(std::string name, std::string part, decltype(Defect::wrap_game) wrap,
               std::string meaning) {
  return {.name = std::move(name),
          .meaning = std::move(meaning),
          .part = std::move(part),
          .models = {"lockstep", "rollback"},
          .wrap_game = std::move(wrap)};
}

}  // namespace

const std::vector<Defect>& all_defects() {
  using namespace defects;
  // `swarm` has no body to predict, and `duel` has only one level.
  static const std::vector<std::string> with_body{"arena", "bomber", "duel"};
  static const std::vector<Defect> all{
      of_client("stale_input_buffer", "step", stale_input_buffer,
                "after a round restart or a respawn, prediction reads a dead input buffer",
                with_body),
      of_client("replay_last_only", "replay", replay_last_only,
                "each replayed input starts from the server's body, so only the last one counts",
                with_body),
      of_client("no_replay", "replay", no_replay,
                "the client takes the server's body and forgets the inputs made since", with_body),
      of_client("snap_back_frame", "drawing", snap_back_frame,
                "after each snapshot, the server's position is drawn for one frame", with_body),
      of_client("no_client_collision", "step", no_client_collision,
                "prediction passes through the level's boxes", {"arena"}),
      of_client("tuning_drift", "step", tuning_drift, "the client's running speed is 2% too high",
                {"arena"}),
      of_client("one_sided_rounding", "step", one_sided_rounding,
                "only the client rounds velocity_x, to 1/8 m/s", {"arena"}),
      of_client("wrong_level_seed", "level", wrong_level_seed,
                "the client builds its level from another seed than the server's",
                {"arena", "bomber", "swarm"}),
      of_client("rng_in_predicted_tick", "step", rng_in_predicted_tick,
                "the client draws from the body's generator for an effect of its own", {"arena"}),
      of_peer(
          "unsaved_state", "motion", unsaved_state,
          "one peer keeps a position outside the saved state, so a rollback does not restore it"),
      of_peer("unordered_iteration", "order", unordered_iteration,
              "one peer deals out the inputs in a hash table's order"),
      of_peer("frame_time_leak", "motion", frame_time_leak,
              "one peer scales movement by its own frame time")};
  return all;
}

const Defect* find_defect(std::string_view name) {
  const auto found = std::ranges::find(all_defects(), name, &Defect::name);
  return found == all_defects().end() ? nullptr : &*found;
}

}  // namespace laglab
