// What players who have the whole world sense of it.
#pragma once

#include <vector>

#include "game/script.hpp"

namespace laglab {

class Eyes {
 public:
  /// `schema` must outlive it.
  explicit Eyes(const GameSchema& schema) : schema_(schema) {}

  /// `world` must stay as it is while its senses are used.
  void look(const World& world);

  /// After each look, slots come in rising order. Valid until the next call.
  Senses senses_of(Slot slot, Time elapsed);

 private:
  Poses all_but(Slot slot);

  const GameSchema& schema_;
  const World* world_ = nullptr;
  /// The first `seen_` are in use, in order of id, except that the last of the first `passed_` has
  /// moved to the front.
  std::vector<Pose> poses_;
  std::size_t seen_ = 0;
  std::size_t passed_ = 0;
};

}  // namespace laglab
