#include "meters/absence.hpp"

#include <fmt/core.h>

namespace laglab {

std::string why_never_joined(const Subject& subject, const LinkMeter& up, const LinkMeter& down,
                             bool was_let_in) {
  const auto because = [](std::string_view cause) {
    return fmt::format("the client never got a snapshot: {}", cause);
  };
  if (up.has_dropped(DropCause::mtu) || down.has_dropped(DropCause::mtu)) {
    return because(
        was_let_in
            ? "datagrams were past the link's mtu; raise it, or lower netcode.mtu"
            : "the handshake, which cannot go in fragments, was past the link's mtu; raise it");
  }
  if (subject.found_room_full && !was_let_in) {
    return because("every slot was taken; raise room.slots");
  }
  for (const LinkMeter* link : {&up, &down}) {
    if (link->has_delivered() || !link->has_dropped()) continue;
    return because(fmt::format("the {} delivered nothing", link == &up ? "uplink" : "downlink"));
  }
  if (up.has_dropped() || down.has_dropped()) {
    return because("the link dropped datagrams that joining needs; ease it, or raise duration");
  }
  return because(fmt::format(
      "the run ended {} ms after it started, and joining takes two round trips, a few ticks and a "
      "snapshot interval with both machines running; raise duration",
      (subject.run.now - subject.joins) / 1ms));
}

}  // namespace laglab
