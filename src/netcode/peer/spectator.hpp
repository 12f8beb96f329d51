// A peer with no slot, and the players' side of feeding one. It runs only ticks that every player
// has made final, so nobody ever waits for it.
#pragma once

#include "endpoint/endpoint.hpp"
#include "netcode/peer/rewinding_world.hpp"

namespace laglab::peer {

/// One player's dealings with one spectator.
class Feeder {
 public:
  Feeder(const PeerContext& context, Address spectator)
      : context_(context), address_(spectator), channel_(context.make_channel()) {}

  Address address() const { return address_; }
  void receive(const Datagram& datagram, BitReader& reader, Tick near);
  /// Sends what the spectator lacks of the first `agreed` ticks, if it has asked lately.
  void feed(Time now, Tick agreed, const InputTable& inputs, const RewindingWorld& game,
            BitWriter& writer);

 private:
  const PeerContext& context_;
  Address address_;
  Channel channel_;
  Time asked_ = -never;
  Tick first_ = 0;
  std::size_t turns_to_skip_ = 0;
};

class Spectator final : public Endpoint {
 public:
  explicit Spectator(PeerContext context);

  void receive(const Datagram& datagram) override;
  Time advance(Time now) override;

  /// How many ticks have run.
  Tick ticks() const { return game_.ticks(); }

 private:
  void take_feed(const Datagram& datagram);
  void ask(Time now);

  PeerContext context_;
  InputTable inputs_;
  RewindingWorld game_;
  /// By address.
  std::vector<Channel> channels_;
  /// The hash of the inputs before each tick.
  Ring<std::uint32_t> history_;
  Address source_ = -1;
  Time last_news_ = -never;
  std::optional<Checksum> unchecked_;
  bool is_halted_ = false;
  std::optional<Time> origin_;
  std::vector<Word> row_;
  BitWriter writer_;
  BitReader reader_;
};

}  // namespace laglab::peer
