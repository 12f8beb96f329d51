// Why a client's prediction had to be corrected.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace laglab {

enum class Cause : std::uint8_t {
  input_lost,
  input_late,
  server_event,
  other_player,
  simulation,
  unknown
};

struct CauseFacts {
  std::string_view name;
  /// Completes "94% of the corrections ...".
  std::string_view phrase;
  std::string_view meaning;

  std::string metric() const { return "corrections.cause." + std::string(name); }
};

/// By `Cause`.
inline constexpr std::array<CauseFacts, 6> causes{
    {{"input_lost", "follow lost inputs",
      "corrections for an input that missed its tick because the link dropped or damaged the "
      "first datagram that carried it"},
     {"input_late", "follow late inputs",
      "for an input that missed its tick because it was delayed, on the link or by a stall"},
     {"server_event", "follow events on the server",
      "for a death, a restart, or another change that the server's world made to the body"},
     {"other_player", "come from other players",
      "for a change that the world made to the body with another player within 3 m"},
     {"simulation", "come from the simulations differing on equal inputs",
      "for a client whose own step differs from the game's, from the same body and input"},
     {"unknown", "have no cause that can be told",
      "those whose cause cannot be told from what the endpoints reported"}}};

constexpr const CauseFacts& facts_of(Cause cause) { return causes[static_cast<int>(cause)]; }

}  // namespace laglab
