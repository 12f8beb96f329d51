// Known netcode mistakes by name. Planting one proves that the instruments see it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace laglab {

class Game;
struct ClientParts;

struct Defect {
  std::string name;
  std::string meaning;
  /// The part that it wraps or replaces. A run takes one defect for each part.
  std::string part;
  std::vector<std::string> models;
  /// Empty is every game.
  std::vector<std::string> games;
  /// With `netcode.prediction: off` its part never runs.
  bool needs_prediction = false;

  /// A defect has one of these: the first for a client of a server, the second for a peer.
  std::function<void(ClientParts&)> plant;
  std::function<std::shared_ptr<const Game>(std::shared_ptr<const Game>, std::uint64_t seed)>
      wrap_game;
};

const std::vector<Defect>& all_defects();
/// Null when there is no such name.
const Defect* find_defect(std::string_view name);

}  // namespace laglab
