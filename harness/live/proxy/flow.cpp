#include "live/proxy/flow.hpp"

#include "core/random.hpp"

namespace laglab {

Flow::Flow(const FlowSetup& setup)
    : host(setup.host),
      loop(setup.share.loop),
      client(setup.client),
      opened(loop.now()),
      subject{setup.share.run, setup.slot, setup.name},
      up(setup.share, subject, setup.up, stream_seed(setup.seed, "up")),
      down(setup.share, subject, setup.down, stream_seed(setup.seed, "down")) {
  subject.tally.proxy.is_used = true;
  subject.tally.proxy.flows = 1;
}

void Flow::finish() {
  // Rates leave out the silence that follows a client's last packet. One packet has no rate.
  const Tally& tally = subject.tally;
  const bool has_span = tally.up.sent > 1 || tally.down.sent > 1;
  subject.tally.seconds = has_span ? to_seconds(last_active() - opened) : 0;
  up.check_balance();
  down.check_balance();
}

void Flow::count_refusal() {
  ++subject.tally.proxy.server_refusals;
  host.server_refused();
}

UdpFlow::UdpFlow(const FlowSetup& setup, UdpSocket& listener)
    : Flow(setup),
      listener_(listener),
      to_server_(loop, UdpSocket::Role::connect, setup.server,
                 [this](const UdpPacket& packet) { accept(down, packet); }) {
  to_server_.on_refused = [this] { count_refusal(); };
}

void UdpFlow::accept(Lane& lane, const UdpPacket& packet) {
  if (!lane.may_queue(packet.bytes.size())) {
    ++subject.tally.proxy.memory_drops;
    return;
  }
  host.catch_up(packet.arrival);
  lane.send(packet.arrival, packet.bytes);
  host.serve(*this);
}

void UdpFlow::deliver(Time now) {
  while (const std::optional<Delivery> delivery = up.take(now)) to_server_.send(delivery->bytes);
  while (const std::optional<Delivery> delivery = down.take(now)) {
    listener_.send_to(client, delivery->bytes);
  }
}

void UdpFlow::finish() {
  Flow::finish();
  subject.tally.proxy.kernel_drops = to_server_.kernel_drops() + to_server_.failed_sends();
}

}  // namespace laglab
