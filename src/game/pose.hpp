// Where an entity is, as a screen shows it or as a hit test meets it.
#pragma once

#include <span>

#include "core/vec3.hpp"
#include "game/world.hpp"

namespace laglab {

struct Pose {
  EntityId id = 0;
  /// Its life counter, which is odd while it lives.
  Word life = 1;
  Vec3 position;

  bool is_alive() const { return (life & 1) != 0; }
};

inline Pose pose_of(EntityId id, const Schema& schema, ConstRow row) {
  return {id, schema.life(row), schema.position(row)};
}

/// In order of id, so players' bodies come first.
using Poses = std::span<const Pose>;

}  // namespace laglab
