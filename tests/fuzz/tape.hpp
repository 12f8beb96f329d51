// All that one endpoint was handed in a sound game, to be played again to a fresh copy of it. That
// costs a fraction of the game: there is no other endpoint, no link and no level to build.
#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "cast/cast.hpp"

namespace laglab::fuzz {

/// A datagram without its checksum.
struct Parcel {
  Address from = 0;
  Time arrival{};
  std::vector<std::uint8_t> message;
  std::uint64_t salt = 0;

  /// Seals it with its salt, so that a changed message still gets past the checksum.
  void hand_to(Endpoint& endpoint) const;
};

class Tape {
 public:
  enum class Victim : std::uint8_t { room, first_client };
  /// Hands the endpoint whatever it likes, and says whether it may ever do more than pass it on.
  using Courier = std::function<bool(const Parcel&, Endpoint&)>;

  struct Cue {
    Event event;
    bool starts = false;
  };

  struct Step {
    Time now{};
    Time arrival{};
    /// A `Time` is a turn, by the endpoint's own clock.
    std::variant<Parcel, Time, Cue> what;
  };

  /// Plays the scenario, and checks that the tape alone makes the victim send the same bytes.
  Tape(Scenario scenario, Victim victim);
  Tape(const Tape&) = delete;
  Tape& operator=(const Tape&) = delete;

  /// Gives a hash of all that the victim sent. It ends soon after the courier's last change.
  std::uint64_t play(const Courier& courier) const;

 private:
  const Scenario scenario_;
  const Props props_;
  Victim victim_;
  std::vector<Step> steps_;
};

}  // namespace laglab::fuzz
