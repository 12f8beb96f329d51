#include "fuzz/tape.hpp"

#include "fuzz/targets.hpp"
#include "netcode/authoritative/handshake.hpp"
#include "netcode/peer/protocol.hpp"
#include "sim/stage.hpp"

namespace laglab::fuzz {

namespace {

/// Long enough for a changed message to be run, drawn and answered.
constexpr Time aftermath = 400ms;

/// The meters and the cast of one playing.
class Playing {
 public:
  explicit Playing(const Props& props)
      : run{.tick_rate = props.scenario.tick_rate}, meter(run, meter_setup(props)) {
    add_clients(props.scenario, meter);
    cast = make_cast({props, run, meter, [this] { return draw_secret(); }, /*is_simulated=*/true});
  }

  RunState run;
  RoomMeter meter;
  /// Each may come to be a salt.
  std::vector<std::uint64_t> secrets;
  std::unique_ptr<Cast> cast;

 private:
  /// It follows from the time, so the victim draws the same ones with or without the others.
  std::uint64_t draw_secret() {
    draws_now_ = std::exchange(last_draw_, run.now) == run.now ? draws_now_ + 1 : 0;
    return secrets.emplace_back(hash_combine(hash_combine(1, run.now.count()), draws_now_));
  }

  Time last_draw_{};
  int draws_now_ = 0;
};

/// With no network, what is sent goes nowhere.
struct Wiretap final : Sender {
  void send(Address to, Bytes bytes) override {
    if (first.empty()) first.assign(bytes.begin(), bytes.end());
    hash = hash_bytes(bytes, hash + to);
    if (network != nullptr) network->send(to, bytes);
  }

  Sender* network = nullptr;
  std::vector<std::uint8_t> first;
  std::uint64_t hash = 0;
};

/// Stands for the whole cast, and for the victim within it.
class Taper final : public Cast, public Endpoint {
 public:
  Taper(Playing& playing, Tape::Victim victim, std::vector<Tape::Step>& steps)
      : playing_(playing), is_room_(victim == Tape::Victim::room), steps_(steps) {}

  bool has_server() const override { return playing_.cast->has_server(); }
  Endpoint& make_server(Sender& sender) override {
    return is_room_ ? tap(playing_.cast->make_server(sent), sender)
                    : playing_.cast->make_server(sender);
  }
  Endpoint& make_client(int index, Sender& sender) override {
    if (index == 1) {
      neighbour_.network = &sender;
      return playing_.cast->make_client(index, neighbour_);
    }
    return !is_room_ && index == 0 ? tap(playing_.cast->make_client(index, sent), sender)
                                   : playing_.cast->make_client(index, sender);
  }
  void act(const Event& event, bool starts) override {
    Tape::Cue cue{event, starts};
    std::erase_if(cue.event.clients, [&](int client) { return is_room_ || client != 0; });
    keep(std::move(cue));
    playing_.cast->act(event, starts);
  }

  void receive(const Datagram& datagram) override {
    const Bytes message = datagram.bytes.first(datagram.bytes.size() - checksum_bytes);
    keep(Parcel{datagram.from,
                datagram.arrival,
                {message.begin(), message.end()},
                salt_of(datagram.bytes)});
    victim_->receive(datagram);
  }
  Time advance(Time now) override {
    keep(now);
    return victim_->advance(now);
  }
  bool is_prompt() const override { return victim_->is_prompt(); }

  Wiretap sent;

 private:
  Endpoint& tap(Endpoint& victim, Sender& network) {
    victim_ = &victim;
    sent.network = &network;
    return *this;
  }

  void keep(decltype(Tape::Step::what) what) {
    steps_.push_back({playing_.run.now, playing_.run.arrival, std::move(what)});
  }

  /// It follows from a player's hello, which is the first thing that it sends.
  std::uint64_t peers_salt() const {
    const std::uint64_t session = playing_.secrets[0];
    BitReader reader;
    peer::Hello hello;
    if (!unseal(neighbour_.first, session, reader)) return 0;
    reader.read(message_kind_bits);
    read_message(reader, hello);
    return hash_combine(hash_combine(session, hello.format_hash), hello.level_hash);
  }

  std::uint64_t salt_of(Bytes datagram) const {
    BitReader reader;
    std::vector<std::uint64_t> salts = playing_.secrets;
    salts.push_back(has_server() ? handshake_salt : peers_salt());
    const auto found = std::ranges::find_if(
        salts, [&](std::uint64_t salt) { return unseal(datagram, salt, reader); });
    require(found != salts.end(), "a datagram is sealed with a salt that the fuzzer lacks");
    return *found;
  }

  Playing& playing_;
  bool is_room_;
  std::vector<Tape::Step>& steps_;
  Endpoint* victim_ = nullptr;
  /// The second client, which is always a player.
  Wiretap neighbour_;
};

}  // namespace

void Parcel::hand_to(Endpoint& endpoint) const {
  static BitWriter writer;
  writer.clear();
  for (const std::uint8_t byte : message) writer.write(byte, 8);
  const Bytes sealed = seal(writer, salt);
  // Of exactly its size, so that a read past the end shows.
  const std::vector<std::uint8_t> bytes(sealed.begin(), sealed.end());
  endpoint.receive({from, arrival, bytes});
}

Tape::Tape(Scenario scenario, Victim victim)
    : scenario_(std::move(scenario)), props_(scenario_, 1), victim_(victim) {
  Playing playing(props_);
  Taper taper(playing, victim, steps_);
  Stage(props_, playing.run, playing.meter, taper).play_until(scenario_.duration);
  const std::uint64_t again = play([](const Parcel& parcel, Endpoint& endpoint) {
    parcel.hand_to(endpoint);
    return true;
  });
  require(again == taper.sent.hash, "the tape does not play as the game did");
}

std::uint64_t Tape::play(const Courier& courier) const {
  Playing playing(props_);
  Wiretap sent;
  Cast& cast = *playing.cast;
  Endpoint& victim = victim_ == Victim::room ? cast.make_server(sent) : cast.make_client(0, sent);
  // Peers' meters name each other, so the rest exist, though they never get a turn.
  for (int other = 1; !cast.has_server() && other < std::ssize(scenario_.clients); ++other)
    cast.make_client(other, sent);
  Time end = never;
  for (const Step& step : steps_) {
    if (step.now > end) break;
    playing.run.now = step.now;
    playing.run.arrival = step.arrival;
    if (const auto* parcel = std::get_if<Parcel>(&step.what)) {
      if (!courier(*parcel, victim)) end = std::min(end, step.now + aftermath);
    } else if (const auto* cue = std::get_if<Cue>(&step.what)) {
      cast.act(cue->event, cue->starts);
    } else {
      victim.advance(std::get<Time>(step.what));
    }
  }
  return sent.hash;
}

}  // namespace laglab::fuzz
