// Messages on the wire. An input edits the datagrams of a short game as one endpoint receives them.
#include <deque>

#include "core/random.hpp"
#include "fuzz/tape.hpp"
#include "fuzz/targets.hpp"
#include "scenario/load.hpp"

namespace laglab::fuzz {

namespace {

/// An edit is: how many datagrams to let by, what to do, where, a length, and that many bytes.
class Forger {
 public:
  explicit Forger(std::string_view edits) : edits_(edits), to_let_by_(take() % 8) {}

  int forgeries() const { return forgeries_; }

  /// Hands `endpoint` the datagram, or what the next edit makes of it. Says whether edits remain.
  bool deliver(const Parcel& parcel, Endpoint& endpoint) {
    if (edits_.empty() || to_let_by_-- > 0) {
      parcel.hand_to(endpoint);
      return !edits_.empty();
    }
    const unsigned how = take();
    Parcel forged = parcel;
    edit(forged.message, how);
    if ((how & of_another_sender) == of_another_sender) forged.from = take() % 5;
    if ((how & after_the_real_one) != 0) parcel.hand_to(endpoint);
    forged.hand_to(endpoint);
    if ((how & before_the_real_one) != 0) parcel.hand_to(endpoint);
    ++forgeries_;
    to_let_by_ = take() % 8;
    return true;
  }

 private:
  static constexpr unsigned ends_there = 1;
  static constexpr unsigned overwrites = 2;
  static constexpr unsigned after_the_real_one = 4;
  static constexpr unsigned before_the_real_one = 8;
  /// Three bits, so that it is rare: such a datagram seldom gets far.
  static constexpr unsigned of_another_sender = 16 | 32 | 64;

  std::uint8_t take() {
    if (edits_.empty()) return 0;
    const auto byte = static_cast<std::uint8_t>(edits_.front());
    edits_.remove_prefix(1);
    return byte;
  }

  void edit(std::vector<std::uint8_t>& message, unsigned how) {
    const std::size_t start = take() % message.size();
    const std::size_t end = start + 1 + take() % 16;
    if ((how & ends_there) != 0 || end > message.size()) message.resize(end);
    for (std::size_t at = start; at < end; ++at)
      message[at] = static_cast<std::uint8_t>(take() ^ ((how & overwrites) != 0 ? 0 : message[at]));
  }

  std::string_view edits_;
  int to_let_by_;
  int forgeries_ = 0;
};

Inputs rooms() {
  return {"clients: [{count: 2, script: fight}]",
          "game: bomber, clients: 2, netcode: {input_mode: queue, mtu: 128, budget: 2kB/s}",
          "game: swarm, clients: 2, rules: {units: 20}, netcode: {mtu: 128}",
          "game: duel, clients: 2, events: [{at: 0.5s, for: 0.2s, do: disconnect}]"};
}

/// The first of `clients` is the victim.
Inputs meshes(const std::string& clients) {
  const std::string leaver = ", events: [{at: 0.5s, clients: p-3, do: leave}]";
  return {"game: duel, model: rollback, " + clients + leaver,
          "game: swarm, model: lockstep, rules: {units: 20}, " + clients,
          "game: bomber, model: lockstep, netcode: {input_delay: auto}, " + clients + leaver,
          "model: rollback, " + clients};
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

void record(const Inputs& games, Tape::Victim victim, std::deque<Tape>& tapes) {
  for (const std::string& game : games) {
    const std::string yaml =
        "{duration: 1.5s, warmup: 0, tick_rate: 30, network: {latency: 20ms}, " + game + "}";
    tapes.emplace_back(build_scenario(read_scenario_text(yaml, "fuzz.yaml")), victim);
  }
}

/// The first byte picks the game.
Target wire_target(std::string name, const Inputs& games, Tape::Victim victim) {
  const auto tapes = std::make_shared<std::deque<Tape>>();
  const auto take = [=](std::string_view input) {
    if (input.empty()) return;
    if (tapes->empty()) record(games, victim, *tapes);
    Forger forger(input.substr(1));
    (*tapes)[static_cast<std::uint8_t>(input[0]) % tapes->size()].play(
        std::bind_front(&Forger::deliver, &forger));
    if (forger.forgeries() == 0) throw InputError("it edits nothing");
  };
  return {std::move(name), edit_samples, take};
}

}  // namespace

std::vector<Target> wire_targets() {
  const std::string players = "{name: p, count: 3}";
  const std::string fan = "{name: fan, spectator: on}";
  const Tape::Victim first = Tape::Victim::first_client;
  return {wire_target("room", rooms(), Tape::Victim::room), wire_target("client", rooms(), first),
          wire_target("peer", meshes("clients: [" + players + ", " + fan + "]"), first),
          wire_target("spectator", meshes("clients: [" + fan + ", " + players + "]"), first)};
}

}  // namespace laglab::fuzz
