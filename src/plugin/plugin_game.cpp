#include "plugin/plugin_game.hpp"

#include <cstddef>

#include "plugin/game_outline.hpp"

namespace laglab {

namespace {

// A bot is shown the poses where they lie.
static_assert(sizeof(Pose) == sizeof(laglab_game_pose) &&
              offsetof(Pose, life) == offsetof(laglab_game_pose, life) &&
              offsetof(Pose, position) == offsetof(laglab_game_pose, x));

laglab_game_level create_level(const laglab_game& code, const GameSetup& setup,
                               const std::vector<std::string>& settings, CallLog& calls) {
  std::vector<const char*> values;
  values.reserve(settings.size());
  for (const std::string& value : settings) values.push_back(value.c_str());
  const laglab_game_setup given{setup.level_seed, setup.tick_rate.hertz(), setup.slots,
                                values.data()};
  laglab_game_level level{};
  calls.enter({"create"});
  if (const char* refusal = code.create(&given, &level))
    throw std::invalid_argument(std::string("`create` refused: ") + refusal);
  return level;
}

}  // namespace

class PluginGame::Bot final : public Script {
 public:
  Bot(const PluginGame& game, const laglab_game_script& code, std::uint64_t seed)
      : game_(game),
        code_(code),
        seed_(seed),
        memory_(code.memory_size / sizeof(std::max_align_t) + 1) {}

  void press(const Senses& senses, Row input) override {
    const laglab_game_senses shown{seed_,
                                   senses.elapsed.count(),
                                   senses.slot,
                                   senses.body.empty() ? nullptr : senses.body.data(),
                                   reinterpret_cast<const laglab_game_pose*>(senses.others.data()),
                                   static_cast<std::int32_t>(senses.others.size())};
    game_.calls_.enter({"press"});
    code_.press(game_.level_.data, memory_.data(), &shown, input.data());
    game_.input_check_.require(input, "press");
  }

 private:
  const PluginGame& game_;
  const laglab_game_script& code_;
  std::uint64_t seed_;
  std::vector<std::max_align_t> memory_;
};

PluginGame::PluginGame(const laglab_game& code, const GameSetup& setup,
                       const std::vector<std::string>& settings, CallLog& calls)
    : code_(code),
      calls_(calls),
      level_(create_level(code, setup, settings, calls)),
      schema_(schema_of(code, level_, setup.slots)),
      input_check_(schema_.input),
      body_check_(schema_.body()) {
  for (const Table& table : schema_.tables)
    rows_.push_back({nullptr, static_cast<std::int32_t>(table.schema.size()), table.capacity});
}

void PluginGame::start_round(World& world) const {
  if (code_.start_round == nullptr) return;
  calls_.enter({"start_round"});
  code_.start_round(level_.data, rows_of(world));
  check(world, "start_round");
}

void PluginGame::add_player(World& world, Slot slot) const {
  world.create(slot);
  calls_.enter({"add_player"});
  code_.add_player(level_.data, rows_of(world), slot);
  check(world, "add_player");
}

void PluginGame::step_player(Row body, ConstRow input) const {
  calls_.enter({"step_player"});
  code_.step_player(level_.data, body.data(), input.data());
  body_check_.require(body, "step_player");
}

void PluginGame::step_world(World& world, Tick tick) const {
  if (code_.step_world == nullptr) return;
  calls_.enter({"step_world"});
  code_.step_world(level_.data, rows_of(world), tick);
  check(world, "step_world");
}

std::unique_ptr<Script> PluginGame::make_script(std::size_t index, std::uint64_t seed) const {
  return std::make_unique<Bot>(*this, code_.scripts[index], seed);
}

void PluginGame::check(const World& world, const char* culprit) const {
  if (!world_check_) world_check_.emplace(schema_);
  world_check_->require(world.words(), culprit);
}

const laglab_game_rows* PluginGame::rows_of(World& world) const {
  Word* next = world.words().data();
  for (laglab_game_rows& table : rows_) {
    table.words = next;
    next += std::ptrdiff_t{table.capacity} * (table.field_count + 1);
  }
  return rows_.data();
}

}  // namespace laglab
