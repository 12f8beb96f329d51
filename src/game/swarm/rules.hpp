// swarm behind the game interface: how orders reach units, and how units march, fight and return.
#pragma once

#include "core/random.hpp"
#include "game/game.hpp"
#include "game/swarm/front.hpp"

namespace laglab::swarm {

class Swarm final : public Game {
 public:
  explicit Swarm(const GameSetup& setup);

  const GameSchema& schema() const override { return schema_; }
  std::uint64_t level_hash() const override { return level_hash_; }
  void start_round(World& world) const override;
  void add_player(World& world, Slot slot) const override;
  void step_player(Row body, ConstRow input) const override;
  void step_world(World& world, Tick tick) const override;

  Word side() const { return side_; }
  Slot owner_of(EntityId unit) const { return troops_[unit - first_unit_].owner; }

 private:
  struct Point {
    Word x = 0;
    Word y = 0;
  };

  /// What never changes about a unit.
  struct Troop {
    Slot owner;
    EntityId squad;
    /// Where it stands, from the place that its squad is sent to.
    Point offset;
  };

  void muster(Random& random);
  /// In steps, from the place of an order.
  Point on_map(Point place) const;
  Point place_in_squad(const Troop& troop, Point middle) const;
  void begin_life(Row unit, const Troop& troop) const;
  void pass_on_orders(World& world) const;
  void march(World& world, EntityId squad) const;
  void walk(Row unit, Point goal) const;
  void strike(World& world, Tick tick, EntityId id, const Front& front) const;

  int slots_;
  EntityId first_unit_;
  Word side_;
  /// In steps a tick, and in ticks.
  Word stride_;
  Tick reload_;
  Tick respawn_;
  GameSchema schema_;
  /// As places of orders.
  std::vector<Point> bases_;
  std::vector<Troop> troops_;
  std::uint64_t level_hash_ = 0;
};

}  // namespace laglab::swarm
