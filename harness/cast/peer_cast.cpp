#include "cast/peer_cast.hpp"

#include <fmt/core.h>

#include <deque>

#include "defects/peer_defects.hpp"
#include "game/game_wrapper.hpp"
#include "meters/peer_meter.hpp"
#include "metrics/errors.hpp"
#include "netcode/peer/session.hpp"

namespace laglab {

namespace {

/// One peer's game, in memory that an event can damage. The damage is done each time that the tick
/// runs, so no rollback undoes it.
class FallibleGame final : public GameWrapper {
 public:
  FallibleGame(std::shared_ptr<const Game> inner, Slot slot)
      : GameWrapper(std::move(inner)), slot_(std::max(0, slot)) {}

  void flip_bit_at(Tick tick) { flipped_at_ = std::min(flipped_at_, tick); }

  void step_world(World& world, Tick tick) const override {
    GameWrapper::step_world(world, tick);
    if (tick == flipped_at_) world.row(slot_)[0] ^= 1;
  }

 private:
  Slot slot_;
  Tick flipped_at_ = INT64_MAX;
};

/// A peer's network adapter, which can be unplugged while the peer runs on.
class Plug final : public Endpoint, public Sender {
 public:
  explicit Plug(Sender& network) : network_(network) {}

  void send(Address to, Bytes bytes) override {
    if (unplugged == 0) network_.send(to, bytes);
  }
  void receive(const Datagram& datagram) override {
    if (unplugged == 0) peer->receive(datagram);
  }
  Time advance(Time now) override { return has_left ? never : peer->advance(now); }

  std::unique_ptr<Endpoint> peer;
  /// How many `disconnect` events are on it.
  int unplugged = 0;
  bool has_left = false;

 private:
  Sender& network_;
};

Lobby lobby_of(const Production& production) {
  const Props& props = production.props;
  const Scenario& scenario = props.scenario;
  Lobby lobby{scenario.tick_rate,    scenario.netcode, scenario.netcode.timeout,
              fitting_mtu(scenario), props.level_seed, production.secret()};
  if (scenario.model == Model::lockstep) lobby.settings.max_rollback = 0;
  for (int index = 0; index < std::ssize(scenario.clients); ++index)
    lobby.slots.push_back(props.seat_of(index));
  return lobby;
}

/// Seven times what the largest built-in game can come to, and more than most machines have.
constexpr std::int64_t most_saved_gigabytes = 16;

/// A run saves only the states that it needs, but one outage fills every window.
void check_saved_states(const Props& props, int window, Tick compared_ticks) {
  const GameSchema& schema = props.game->schema();
  const auto state_bytes = static_cast<std::int64_t>(World(schema).words().size_bytes());
  const std::int64_t states = std::int64_t{schema.slots()} * window + compared_ticks;
  if (states * state_bytes <= most_saved_gigabytes * 1'000'000'000) return;
  throw InputError(fmt::format(
      "{}: {} peers with max_rollback {} may have to save {} states of {} bytes, which is past the "
      "limit of {} GB; lower netcode.max_rollback, or use fewer clients or a smaller game",
      props.scenario.file, schema.slots(), window, states, state_bytes, most_saved_gigabytes));
}

class PeerCast final : public Cast {
 public:
  explicit PeerCast(const Production& production)
      : production_(production),
        props_(production.props),
        lobby_(lobby_of(production)),
        setup_(meter_setup(props_)),
        checker_(production.run, *props_.game, props_.level_seed, setup_.span) {
    check_saved_states(props_, lobby_.settings.max_rollback, setup_.span);
  }

  bool has_server() const override { return false; }
  Endpoint& make_client(int index, Sender& sender) override;
  void act(const Event& event, bool starts) override;
  void finish() override;

 private:
  struct Member {
    Plug plug;
    std::shared_ptr<FallibleGame> game;
    std::unique_ptr<Script> script;
    /// One of the two.
    peer::Session* session = nullptr;
    peer::Spectator* spectator = nullptr;
  };

  /// The last player's has the scenario's defects.
  std::shared_ptr<const Game> game_of(int index) const;
  void act_on_peer(Action action, int index);
  /// The first player who is still there, other than `except`; null if there is none.
  peer::Session* host(int except) const;

  Production production_;
  const Props& props_;
  Lobby lobby_;
  MeterSetup setup_;
  SyncChecker checker_;
  std::deque<PaceMeter> paces_;
  std::deque<PeerMeter> meters_;
  std::deque<Member> members_;
};

Endpoint& PeerCast::make_client(int index, Sender& sender) {
  const Slot slot = props_.seat_of(index);
  ClientMeter& client = production_.meter.client(index);
  client.subject.slot = slot;
  Member& member = members_.emplace_back(
      Member{Plug(sender), std::make_shared<FallibleGame>(game_of(index), slot),
             props_.make_script(index)});
  PeerMeter& meter = meters_.emplace_back(client, paces_.emplace_back(client.subject, paces_),
                                          setup_, lobby_.settings.max_rollback, checker_, meters_);
  PeerContext context(lobby_, *member.game, index, member.plug, meter);
  if (slot == no_slot) {
    auto spectator = std::make_unique<peer::Spectator>(std::move(context));
    member.spectator = spectator.get();
    member.plug.peer = std::move(spectator);
  } else {
    auto session = std::make_unique<peer::Session>(std::move(context), *member.script);
    member.session = session.get();
    member.plug.peer = std::move(session);
  }
  return member.plug;
}

std::shared_ptr<const Game> PeerCast::game_of(int index) const {
  if (props_.seat_of(index) != std::ranges::max(lobby_.slots)) return props_.game_on(index);
  return with_peer_defects(props_.game_on(index), props_.scenario.defects, props_.seed);
}

peer::Session* PeerCast::host(int except) const {
  for (int index = 0; index < std::ssize(members_); ++index) {
    const Member& member = members_[index];
    if (index != except && member.session != nullptr &&
        production_.meter.client(index).subject.leaves == never)
      return member.session;
  }
  return nullptr;
}

void PeerCast::act(const Event& event, bool starts) {
  if (event.action == Action::restart_round && starts) {
    if (peer::Session* session = host(-1)) session->restart_round();
  }
  for (const int index : event.clients) {
    if (event.action == Action::disconnect) members_[index].plug.unplugged += starts ? 1 : -1;
    if (starts) act_on_peer(event.action, index);
  }
}

void PeerCast::act_on_peer(Action action, int index) {
  Member& member = members_[index];
  if (action == Action::flip_bit) {
    member.game->flip_bit_at(member.session != nullptr ? member.session->ticks()
                                                       : member.spectator->ticks());
  }
  if (action != Action::leave && action != Action::kick) return;
  production_.meter.client(index).subject.leave();
  member.plug.has_left = true;
  if (member.session == nullptr) return;
  if (action == Action::leave) {
    member.session->leave();
  } else if (peer::Session* session = host(index)) {
    session->drop(props_.seat_of(index));
  }
  ++member.plug.unplugged;
}

void PeerCast::finish() {
  for (PaceMeter& pace : paces_) pace.finish();
  checker_.finish();
}

}  // namespace

std::unique_ptr<Cast> make_peer_cast(const Production& production) {
  return std::make_unique<PeerCast>(production);
}

}  // namespace laglab
