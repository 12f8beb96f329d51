#include "cheats/cheater.hpp"

#include "netcode/authoritative/protocol.hpp"

namespace laglab {

void Cheater::receive(const Datagram& datagram) {
  Welcome welcome;
  if (open_greeting(datagram.bytes, reader) == Greeting::welcome && read_message(reader, welcome) &&
      welcome.admission == Admission::accepted) {
    salt = welcome.salt;
  }
  client_->receive(datagram);
}

void Cheater::send_sealed(int mtu) {
  Channel(*salt, mtu, 0).send(scheme.machine, server_address, writer);
}

namespace {

/// Runs the client's clock at twice the speed, and hides the snapshots that would slow it down.
class SpeedHack final : public Cheater {
 public:
  using Cheater::Cheater;

  void receive(const Datagram& datagram) override {
    if (datagram.bytes.empty() || kind_of(datagram.bytes) != MessageKind::handshake) return;
    Cheater::receive({datagram.from, datagram.arrival * haste, datagram.bytes});
  }
  Time advance(Time now) override {
    const Time next = Cheater::advance(now * haste);
    return next == never ? never : (next + 1ns) / haste;
  }

 private:
  static constexpr int haste = 2;
};

/// Follows each input message with a copy that is padded past the limit, whole and in fragments by
/// turns.
class Oversize final : public Cheater {
 public:
  using Cheater::Cheater;

  void send(Address to, Bytes bytes) override {
    Cheater::send(to, bytes);
    if (!salt || kind_of(bytes) != MessageKind::play) return;
    writer.clear();
    for (const std::uint8_t byte : bytes.first(bytes.size() - checksum_bytes)) {
      writer.write(byte, 8);
    }
    while (writer.bytes().size() <= largest_client_message) writer.write(0, 32);
    in_fragments_ = !in_fragments_;
    send_sealed(in_fragments_ ? scheme.format.mtu : 2 * largest_client_message);
  }

 private:
  bool in_fragments_ = false;
};

/// Sends everything, hellos included, many times over.
class Flood final : public Cheater {
 public:
  using Cheater::Cheater;

  void send(Address to, Bytes bytes) override {
    for (int copy = 0; copy < copies; ++copy) Cheater::send(to, bytes);
  }

 private:
  static constexpr int copies = 20;
};

/// Draws the others further in the past than the room's settings allow, and shoots at them there.
class BackdatedShots final : public Cheater {
 public:
  explicit BackdatedShots(Scheme given) : Cheater(std::move(given)), format_(scheme.format) {
    // The last third is left for a fast link's own delay, so that `max_rewind` never stops it.
    format_.settings.interpolation_delay = format_.settings.max_rewind * 2 / 3;
  }

  const RoomFormat& format() const override { return format_; }

 private:
  RoomFormat format_;
};

/// Follows each datagram with random bytes: bare, under a greeting's checksum, or under the
/// connection's own, which takes them through to the decoders.
class Garbage final : public Cheater {
 public:
  using Cheater::Cheater;

  void send(Address to, Bytes bytes) override {
    Cheater::send(to, bytes);
    // Not `aside`, which would only be its own goodbye.
    const auto kind = static_cast<MessageKind>(random.below(3));
    begin_message(writer, kind);
    for (auto count = random.below(longest); count > 0; --count) {
      writer.write(random.below(256), 8);
    }
    if (!salt || random.below(3) == 0) {
      Cheater::send(to, writer.bytes());
    } else {
      Cheater::send(to, seal(writer, kind == MessageKind::handshake ? handshake_salt : *salt));
    }
  }

 private:
  /// Past the size of any greeting.
  static constexpr std::uint32_t longest = 2 * hello_bytes;
};

/// Uses a secret that is not its own: the real one, or a guess that is right in all but one bit.
class Impostor : public Cheater {
 public:
  Impostor(Scheme given, bool is_stolen) : Cheater(std::move(given)), is_stolen_(is_stolen) {}

 protected:
  Secret version_of(Secret real) {
    const std::uint32_t bit = random.below(128);
    if (!is_stolen_) real[bit / 64] ^= std::uint64_t{1} << bit % 64;
    return real;
  }

 private:
  bool is_stolen_;
};

/// Claims the victim's slot in every hello until it has a token of its own.
class TokenImpostor final : public Impostor {
 public:
  using Impostor::Impostor;

  void send(Address to, Bytes bytes) override {
    Hello hello;
    if (open_greeting(bytes, reader) == Greeting::hello && read_message(reader, hello) &&
        hello.token == Secret{}) {
      hello.token = version_of(scheme.victims_token());
      bytes = write_greeting(writer, hello);
    }
    Cheater::send(to, bytes);
  }
};

/// Orders a kick of the victim and a new round, by turns.
class OwnerImpostor final : public Impostor {
 public:
  using Impostor::Impostor;

  Time advance(Time now) override {
    if (!next_order_) next_order_ = now + interval;
    if (now >= *next_order_) {
      next_order_ = now + interval;
      const auto kind = ++serial_ % 2 == 0 ? Order::Kind::kick : Order::Kind::restart_round;
      const Order order{version_of(scheme.owner_key), serial_, kind, scheme.victim};
      Cheater::send(server_address, write_greeting(writer, order));
    }
    return Cheater::advance(now);
  }

 private:
  /// Long enough for the victim to have joined before the first.
  static constexpr Time interval = 500ms;

  std::optional<Time> next_order_;
  std::uint32_t serial_ = 0;
};

}  // namespace

std::unique_ptr<Cheater> make_cheater(Cheat cheat, Scheme scheme) {
  switch (cheat) {
    case Cheat::none: break;
    case Cheat::speed_hack: return std::make_unique<SpeedHack>(std::move(scheme));
    case Cheat::oversize: return std::make_unique<Oversize>(std::move(scheme));
    case Cheat::flood: return std::make_unique<Flood>(std::move(scheme));
    case Cheat::backdated_shots: return std::make_unique<BackdatedShots>(std::move(scheme));
    case Cheat::garbage: return std::make_unique<Garbage>(std::move(scheme));
    case Cheat::forged_token:
    case Cheat::stolen_token:
      return std::make_unique<TokenImpostor>(std::move(scheme), cheat == Cheat::stolen_token);
    case Cheat::forged_key:
    case Cheat::stolen_key:
      return std::make_unique<OwnerImpostor>(std::move(scheme), cheat == Cheat::stolen_key);
  }
  return nullptr;
}

}  // namespace laglab
