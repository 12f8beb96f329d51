#include "defects/peer_defects.hpp"

#include <utility>

#include "core/samplers.hpp"
#include "defects/defects.hpp"
#include "game/game_wrapper.hpp"

namespace laglab {

namespace {

/// The field that shows movement, in every row of one table.
struct Column {
  std::size_t table = 0;
  std::size_t field = 0;
};

/// The first position, or else the first field of a body.
Column moving_column(const GameSchema& schema) {
  for (std::size_t table = 0; table < schema.tables.size(); ++table) {
    const Schema& type = schema.tables[table].schema;
    if (type.has_position()) return {table, type.with(flag::position).front()};
  }
  return {};
}

/// A game that is wrong about how far things move along one axis.
class WrongMotion : public GameWrapper {
 public:
  explicit WrongMotion(std::shared_ptr<const Game> inner)
      : GameWrapper(std::move(inner)),
        column_(moving_column(GameWrapper::schema())),
        table_(GameWrapper::schema().tables[column_.table]),
        starts_(table_.capacity) {}

  void step_player(Row body, ConstRow input) const override {
    if (column_.table == 0) stepped_.emplace_back(body.data(), body[column_.field]);
    GameWrapper::step_player(body, input);
  }

  void step_world(World& world, Tick tick) const override {
    note_starts(world);
    GameWrapper::step_world(world, tick);
    const Field& field = table_.schema.fields()[column_.field];
    for (int index = 0; index < rows(); ++index) {
      // What appears or begins a new life is placed, not moved.
      const Start& start = starts_[index];
      if (start.life == no_life || start.life != life_of(world, index)) continue;
      Word& value = value_of(world, index);
      const std::int64_t wrong = value + error(index, start.value, value);
      value = static_cast<Word>(std::clamp<std::int64_t>(wrong, field.lowest(), field.highest()));
    }
  }

 protected:
  /// How far past `to` a row ends up that should move there on this tick.
  virtual std::int64_t error(int index, std::int64_t from, std::int64_t to) const = 0;

  int rows() const { return table_.capacity; }
  bool are_rows_bodies() const { return column_.table == 0; }
  Word& value_of(World& world, int index) const {
    return world.row(world.id_of(column_.table, index))[column_.field];
  }

 private:
  static constexpr Word no_life = -1;

  struct Start {
    Word value = 0;
    Word life = no_life;
  };

  Word life_of(const World& world, int index) const {
    const EntityId id = world.id_of(column_.table, index);
    return world.exists(id) ? table_.schema.life(world.row(id)) : no_life;
  }

  void note_starts(World& world) const {
    for (int index = 0; index < rows(); ++index) {
      starts_[index] = {value_of(world, index), life_of(world, index)};
      if (!are_rows_bodies()) continue;
      const auto stepped = std::ranges::find(stepped_, world.row(index).data(), &Stepped::first);
      if (stepped != stepped_.end()) starts_[index].value = stepped->second;
    }
    stepped_.clear();
  }

  /// A body that has moved on this tick, and where from.
  using Stepped = std::pair<const Word*, Word>;

  Column column_;
  const Table& table_;
  mutable std::vector<Stepped> stepped_;
  mutable std::vector<Start> starts_;
};

/// Moves on from its own copy of the column, which no restore reaches.
class UnsavedState final : public WrongMotion {
 public:
  explicit UnsavedState(std::shared_ptr<const Game> inner)
      : WrongMotion(std::move(inner)), kept_(rows()) {}

  void start_round(World& world) const override {
    WrongMotion::start_round(world);
    keep(world);
  }
  void add_player(World& world, Slot slot) const override {
    WrongMotion::add_player(world, slot);
    if (are_rows_bodies()) kept_[slot] = value_of(world, slot);
  }
  void step_world(World& world, Tick tick) const override {
    WrongMotion::step_world(world, tick);
    keep(world);
  }

 private:
  std::int64_t error(int index, std::int64_t from, std::int64_t /*to*/) const override {
    return kept_[index] - from;
  }
  void keep(World& world) const {
    for (int index = 0; index < rows(); ++index) kept_[index] = value_of(world, index);
  }

  mutable std::vector<Word> kept_;
};

/// Scales movement by how long this machine's frame took.
class FrameTimeLeak final : public WrongMotion {
 public:
  FrameTimeLeak(std::shared_ptr<const Game> inner, std::uint64_t seed)
      : WrongMotion(std::move(inner)), frames_(stream_seed(seed, "frame times")) {}

  void step_world(World& world, Tick tick) const override {
    is_late_ = late_frame.happens(frames_);
    WrongMotion::step_world(world, tick);
  }

 private:
  /// About once a second, a frame takes twice as long.
  static constexpr Chance late_frame{0.02};

  std::int64_t error(int /*index*/, std::int64_t from, std::int64_t to) const override {
    return is_late_ ? to - from : 0;
  }

  mutable Random frames_;
  mutable bool is_late_ = false;
};

/// Deals a tick's inputs out in the order of a hash table, which here holds each two bodies the
/// other way round.
class UnorderedIteration final : public GameWrapper {
 public:
  using GameWrapper::GameWrapper;

  void step_player(Row body, ConstRow input) const override {
    if (first_.empty()) {
      // It may have no partner, so it moves now and is put back if one comes.
      first_ = body;
      first_before_.assign(body.begin(), body.end());
      first_input_.assign(input.begin(), input.end());
      return GameWrapper::step_player(body, input);
    }
    copy_row(first_before_, first_);
    GameWrapper::step_player(std::exchange(first_, {}), input);
    GameWrapper::step_player(body, first_input_);
  }

  void step_world(World& world, Tick tick) const override {
    first_ = {};
    GameWrapper::step_world(world, tick);
  }

 private:
  mutable Row first_;
  mutable std::vector<Word> first_before_;
  mutable std::vector<Word> first_input_;
};

}  // namespace

std::shared_ptr<const Game> with_peer_defects(std::shared_ptr<const Game> game,
                                              const std::vector<std::string>& names,
                                              std::uint64_t seed) {
  for (const std::string& name : names) game = find_defect(name)->wrap_game(std::move(game), seed);
  return game;
}

namespace defects {

std::shared_ptr<const Game> unsaved_state(std::shared_ptr<const Game> game,
                                          std::uint64_t /*seed*/) {
  return std::make_shared<UnsavedState>(std::move(game));
}

std::shared_ptr<const Game> unordered_iteration(std::shared_ptr<const Game> game,
                                                std::uint64_t /*seed*/) {
  return std::make_shared<UnorderedIteration>(std::move(game));
}

std::shared_ptr<const Game> frame_time_leak(std::shared_ptr<const Game> game, std::uint64_t seed) {
  return std::make_shared<FrameTimeLeak>(std::move(game), seed);
}

}  // namespace defects

}  // namespace laglab
