#include "netcode/channel.hpp"

#include <doctest/doctest.h>

#include <algorithm>

using namespace laglab;

namespace {

struct Outbox final : Sender {
  void send(Address /*to*/, Bytes bytes) override {
    datagrams.emplace_back(bytes.begin(), bytes.end());
  }

  std::vector<std::vector<std::uint8_t>> datagrams;
};

Outbox sent(int bytes, int mtu) {
  BitWriter writer;
  begin_message(writer, MessageKind::play);
  for (int index = 0; index < bytes; ++index) writer.write(index % 251, 8);
  Outbox outbox;
  Channel(7, mtu, 0).send(outbox, 0, writer);
  return outbox;
}

}  // namespace

TEST_CASE("fragments in any order and doubled give the message once") {
  Outbox outbox = sent(1000, 100);
  REQUIRE(outbox.datagrams.size() == 12);
  std::ranges::reverse(outbox.datagrams);
  Channel channel(7, 100, 4096);
  BitReader reader;
  int messages = 0;
  for (const auto& datagram : outbox.datagrams) {
    CHECK(datagram.size() <= 100);
    for (int copy = 0; copy < 2; ++copy) {
      if (channel.open(datagram, reader).outcome != Channel::Outcome::message) continue;
      ++messages;
      for (unsigned index = 0; index < 1000; ++index) REQUIRE(reader.read(8) == index % 251);
    }
  }
  CHECK(messages == 1);
}

TEST_CASE("a message past the limit or of another session is refused") {
  BitReader reader;
  CHECK(Channel(7, 100, 4096).open(sent(5000, 100).datagrams[0], reader).outcome ==
        Channel::Outcome::oversize);
  CHECK(Channel(7, 100, 4096).open(sent(5000, 9000).datagrams[0], reader).outcome ==
        Channel::Outcome::oversize);
  CHECK(Channel(8, 100, 4096).open(sent(50, 100).datagrams[0], reader).outcome ==
        Channel::Outcome::unreadable);
}
