// An endpoint behind a real socket: what arrives waits here until its next turn.
#pragma once

#include <deque>
#include <vector>

#include "endpoint/endpoint.hpp"

namespace laglab {

class Doorstep {
 public:
  /// What was waiting for an earlier endpoint is lost with it.
  void house(Endpoint& endpoint);

  /// `arrival` is by the event loop's clock. False if too much is waiting, as in a full socket.
  bool leave(Address from, Time arrival, Bytes bytes);

  /// Gives the endpoint its turn, if that is due at `now` by its own clock, which is `loop_now` by
  /// the loop's. Says when to call again.
  Time visit(Time now, Time loop_now);

 private:
  struct Parcel {
    Address from;
    Time arrival;
    std::vector<std::uint8_t> bytes;
  };

  Endpoint* endpoint_ = nullptr;
  Time due_ = -never;
  std::deque<Parcel> parcels_;
  std::size_t bytes_ = 0;
};

}  // namespace laglab
