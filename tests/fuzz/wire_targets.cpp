// Messages on the wire. An input edits the datagrams of a short simulated game as they arrive, and
// each is sealed again with its own salt, so that the edits get past the checksum.
#include <deque>

#include "core/random.hpp"
#include "fuzz/targets.hpp"
#include "netcode/authoritative/handshake.hpp"
#include "netcode/peer/protocol.hpp"
#include "scenario/load.hpp"
#include "sim/measured_run.hpp"
#include "sim/stage.hpp"

namespace laglab::fuzz {

namespace {

/// An edit is: how many datagrams to let by, what to do, where, a length, and that many bytes.
class Forger {
 public:
  explicit Forger(std::string_view edits) : edits_(edits), to_let_by_(take() % 8) {}

  /// Each may come to be a salt.
  std::uint64_t draw_secret() { return salts_.emplace_back(secrets_.next()); }
  int forgeries() const { return forgeries_; }

  /// Hands `endpoint` the datagram, or what the next edit makes of it.
  void deliver(Datagram datagram, Endpoint& endpoint) {
    if (edits_.empty() || awaits_hello() || to_let_by_-- > 0) return endpoint.receive(datagram);
    const std::uint64_t salt = salt_of(datagram.bytes);

    const unsigned how = take();
    if ((how & 4) != 0) endpoint.receive(datagram);
    std::vector<std::uint8_t> message(datagram.bytes.begin(),
                                      datagram.bytes.end() - checksum_bytes);
    edit(message, how);
    BitWriter writer;
    for (const std::uint8_t byte : message) writer.write(byte, 8);
    const Bytes sealed = seal(writer, salt);
    // Of exactly its size, so that a read past the end shows.
    const std::vector<std::uint8_t> forged(sealed.begin(), sealed.end());
    endpoint.receive({datagram.from, datagram.arrival, forged});
    ++forgeries_;
    to_let_by_ = take() % 8;
  }

  /// The peers' salt follows from their hellos.
  void overhear(Bytes datagram) {
    BitReader reader;
    peer::Hello hello;
    if (kind_of(datagram) != MessageKind::handshake || !awaits_hello() ||
        !unseal(datagram, salts_[1], reader))
      return;
    reader.read(message_kind_bits);
    read_message(reader, hello);
    salts_.push_back(hash_combine(hash_combine(salts_[1], hello.format_hash), hello.level_hash));
  }

 private:
  /// Peers draw one secret, and a room more.
  bool awaits_hello() const { return salts_.size() == 2; }

  std::uint8_t take() {
    if (edits_.empty()) return 0;
    const auto byte = static_cast<std::uint8_t>(edits_.front());
    edits_.remove_prefix(1);
    return byte;
  }

  void edit(std::vector<std::uint8_t>& message, unsigned how) {
    const std::size_t start = take() % message.size();
    const std::size_t end = start + 1 + take() % 16;
    const bool ends_there = (how & 1) != 0;
    const bool overwrites = (how & 2) != 0;
    if (ends_there || end > message.size()) message.resize(end);
    for (std::size_t at = start; at < end; ++at)
      message[at] = static_cast<std::uint8_t>(take() ^ (overwrites ? 0 : message[at]));
  }

  std::uint64_t salt_of(Bytes datagram) const {
    BitReader reader;
    const auto found = std::ranges::find_if(
        salts_, [&](std::uint64_t salt) { return unseal(datagram, salt, reader); });
    require(found != salts_.end(), "a datagram is sealed with a salt that the fuzzer lacks");
    return *found;
  }

  std::string_view edits_;
  int to_let_by_;
  int forgeries_ = 0;
  Random secrets_{1};
  std::vector<std::uint64_t> salts_{handshake_salt};
};

class Tap final : public Endpoint {
 public:
  Tap(Endpoint& inner, Forger& forger, bool is_victim)
      : inner_(inner), forger_(forger), is_victim_(is_victim) {}

  void receive(const Datagram& datagram) override {
    forger_.overhear(datagram.bytes);
    is_victim_ ? forger_.deliver(datagram, inner_) : inner_.receive(datagram);
  }
  Time advance(Time now) override { return inner_.advance(now); }

 private:
  Endpoint& inner_;
  Forger& forger_;
  bool is_victim_;
};

constexpr int the_room = -1;

class TappedCast final : public Cast {
 public:
  TappedCast(Cast& inner, Forger& forger, int victim)
      : inner_(inner), forger_(forger), victim_(victim) {}

  bool has_server() const override { return inner_.has_server(); }
  Endpoint& make_server(Sender& sender) override {
    return taps_.emplace_back(inner_.make_server(sender), forger_, victim_ == the_room);
  }
  Endpoint& make_client(int index, Sender& sender) override {
    return taps_.emplace_back(inner_.make_client(index, sender), forger_, victim_ == index);
  }
  void act(const Event& event, bool starts) override { inner_.act(event, starts); }

 private:
  Cast& inner_;
  Forger& forger_;
  int victim_;
  std::deque<Tap> taps_;
};

using Games = std::vector<Scenario>;

Games games_of(const Inputs& settings) {
  Games games;
  for (const std::string& each : settings) {
    games.push_back(build_scenario(read_scenario_text(
        "{duration: 1.5s, warmup: 0, tick_rate: 30, network: {latency: 20ms}, " + each + "}",
        "fuzz.yaml")));
  }
  return games;
}

const Games& rooms() {
  static const Games games =
      games_of({"clients: [{count: 2, script: fight}]",
                "game: bomber, clients: 2, netcode: {input_mode: queue, mtu: 128, budget: 2kB/s}",
                "game: swarm, clients: 2, rules: {units: 20}, netcode: {mtu: 128}",
                "game: duel, clients: 2, events: [{at: 0.5s, for: 0.2s, do: disconnect}]"});
  return games;
}

const Games& meshes() {
  const std::string clients = ", clients: [{name: fan, spectator: on}, {name: p, count: 3}]";
  const std::string leaver = ", events: [{at: 0.5s, clients: p-3, do: leave}]";
  static const Games games =
      games_of({"game: duel, model: rollback" + clients + leaver,
                "game: swarm, model: lockstep, rules: {units: 20}" + clients,
                "game: bomber, model: lockstep, netcode: {input_delay: auto}" + clients + leaver,
                "model: rollback" + clients});
  return games;
}

/// The first byte picks the game.
void play(const Games& games, int victim, std::string_view input) {
  if (input.empty()) return;
  const Scenario& scenario = games[static_cast<std::uint8_t>(input[0]) % games.size()];
  Forger forger(input.substr(1));
  MeasuredRun measured(scenario, 1, {});
  const auto cast = make_cast({measured.props, measured.run, measured.meter,
                               [&] { return forger.draw_secret(); }, /*is_simulated=*/true});
  TappedCast tapped(*cast, forger, victim);
  Stage(measured.props, measured.run, measured.meter, tapped).play_until(scenario.duration);
  if (forger.forgeries() == 0) throw InputError("it edits nothing");
}

Inputs edit_samples() {
  Random random(1);
  Inputs samples;
  for (char game = 0; game < 8; ++game) {
    std::string& sample = samples.emplace_back(1, game);
    while (sample.size() < 160) sample += static_cast<char>(random.below(256));
  }
  return samples;
}

Target wire_target(std::string name, const Games& (*games)(), int victim) {
  return {std::move(name), edit_samples,
          [=](std::string_view input) { play(games(), victim, input); }};
}

}  // namespace

std::vector<Target> wire_targets() {
  return {wire_target("room", rooms, the_room), wire_target("client", rooms, 0),
          wire_target("peer", meshes, 1), wire_target("spectator", meshes, 0)};
}

}  // namespace laglab::fuzz
