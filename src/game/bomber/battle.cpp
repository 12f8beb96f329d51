#include "game/bomber/battle.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/samplers.hpp"
#include "game/bomber/chart.hpp"
#include "game/bomber/walker.hpp"

namespace laglab::bomber {

namespace {

/// It also thinks again on setting off for each cell.
constexpr Time between_plans = 150ms;
/// Now and then its attention wanders, or no round between two such players would ever end.
constexpr Chance lapse_in_a_plan(0.02);
constexpr double longest_lapse_seconds = 2;

int steps_between(Cell from, Cell to) { return std::abs(from.x - to.x) + std::abs(from.y - to.y); }

class Battle final : public Script {
 public:
  Battle(const Bomber& game, std::uint64_t seed) : game_(game), random_(seed) {}

  void press(const Senses& senses, Row input) override {
    if (senses.body.empty() || !is_alive(senses.body) || senses.elapsed < lapse_ends_) return;
    if (senses.body[body_field::life] != life_) {
      life_ = senses.body[body_field::life];
      own_bombs_ = {};
    }
    const Cell destination = destination_of(senses.body);
    if (destination != planned_from_ || senses.elapsed >= next_plan_) plan(senses, destination);

    // A bomb goes into the cell that the body is mostly in, so it may have to get there first.
    if (wants_bomb_ && cell_of_body(senses.body) != destination) return;
    if (std::exchange(wants_bomb_, false)) {
      input[input_field::bomb] = 1;
      own_bombs_[bombs_laid_++ % bombs_a_slot] = {destination,
                                                  senses.elapsed + fuse_time + blast_time};
    }
    if (step_ != Chart::stay) input[step_] = 1;
  }

 private:
  /// The screen shows a bomb only a round trip after it was laid.
  struct OwnBomb {
    Cell cell;
    Time over{};
  };

  void plan(const Senses& senses, Cell from) {
    planned_from_ = from;
    next_plan_ = senses.elapsed + between_plans;
    first_direction_ = static_cast<int>(random_.below(directions));
    if (lapse_in_a_plan.happens(random_)) {
      lapse_ends_ = senses.elapsed + from_seconds(longest_lapse_seconds * random_.unit());
    }
    Chart chart(game_, from, senses.others);
    for (const OwnBomb& bomb : own_bombs_) {
      if (senses.elapsed < bomb.over) chart.add_bomb(bomb.cell);
    }

    wants_bomb_ = false;
    if (chart.has(from, Chart::danger)) {
      step_ = way_out(chart).first_step;
    } else if (!chart.is_worth_bombing(from)) {
      step_ = way_onwards(chart, senses, from);
    } else if (senses.body[body_field::reload] > 0) {
      step_ = Chart::stay;
    } else {
      Chart bombed = chart;
      bombed.add_bomb(from);
      const Chart::Route escape = way_out(bombed);
      wants_bomb_ = !bombed.has(escape.end, Chart::danger);
      step_ = wants_bomb_ ? escape.first_step : way_onwards(chart, senses, from);
    }
  }

  Chart::Route way_out(const Chart& chart) const {
    return chart.best_route(Chart::fire, first_direction_,
                            [&](Cell cell) { return chart.has(cell, Chart::danger) ? 1 : 0; });
  }

  /// To the nearest other cell that is worth a bomb, or else as near to an enemy as it can get.
  int way_onwards(const Chart& chart, const Senses& senses, Cell from) const {
    const Cell goal = nearest_enemy(senses.others, from);
    const auto cost = [&](Cell cell) {
      return cell != from && chart.is_worth_bombing(cell) ? 0 : 1 + steps_between(cell, goal);
    };
    return chart.best_route(Chart::danger, first_direction_, cost).first_step;
  }

  /// The middle of the level if it sees none.
  Cell nearest_enemy(Poses others, Cell from) const {
    Cell found{game_.grid().side() / 2, game_.grid().side() / 2};
    int least = INT32_MAX;
    for (const Pose& pose : others) {
      if (pose.id >= game_.schema().slots()) break;
      if (!pose.is_alive() || steps_between(from, cell_of_pose(pose)) >= least) continue;
      found = cell_of_pose(pose);
      least = steps_between(from, found);
    }
    return found;
  }

  const Bomber& game_;
  Random random_;
  Word life_ = 0;
  std::array<OwnBomb, bombs_a_slot> own_bombs_{};
  std::size_t bombs_laid_ = 0;
  Cell planned_from_;
  Time next_plan_{};
  Time lapse_ends_{};
  int first_direction_ = 0;
  /// What to do on reaching `planned_from_`.
  int step_ = Chart::stay;
  bool wants_bomb_ = false;
};

}  // namespace

std::unique_ptr<Script> make_battle(const Bomber& game, std::uint64_t seed) {
  return std::make_unique<Battle>(game, seed);
}

}  // namespace laglab::bomber
