// What is under test: a state machine that is handed time and datagrams. It opens no socket and
// reads no clock; it is built with a Sender for its datagrams and an observer for what it sees.
#pragma once

#include "core/time.hpp"
#include "net/datagram.hpp"

namespace laglab {

/// A client's only correspondent.
inline constexpr Address server_address = 0;

class Endpoint {
 public:
  virtual ~Endpoint() = default;

  /// Called, just before each `advance`, with everything that has arrived since the last one.
  virtual void receive(const Datagram& datagram) = 0;

  /// Does all that is due by `now` on the endpoint's own clock, and says when to call again. The
  /// call may come late.
  virtual Time advance(Time now) = 0;

  /// Whether it wants a turn as soon as a datagram arrives, as event-driven code does.
  virtual bool is_prompt() const { return false; }
};

}  // namespace laglab
