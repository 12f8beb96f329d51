#include "cast/authoritative_cast.hpp"

#include <deque>

#include "cheats/cheater.hpp"
#include "defects/defects.hpp"
#include "metrics/errors.hpp"
#include "netcode/authoritative/client/client.hpp"
#include "netcode/authoritative/server/room.hpp"

namespace laglab {

namespace {

NetcodeSettings fitted_to_links(const Scenario& scenario) {
  NetcodeSettings settings = scenario.netcode;
  settings.mtu = fitting_mtu(scenario);
  return settings;
}

class AuthoritativeCast final : public Cast {
 public:
  explicit AuthoritativeCast(const Production& production)
      : production_(production),
        props_(production.props),
        format_(props_.game->schema(), props_.scenario.tick_rate, fitted_to_links(props_.scenario)),
        owner_key_{production_.secret(), production_.secret()} {}

  Endpoint& make_server(Sender& sender) override;
  Endpoint& make_client(int index, Sender& sender) override;
  void act(const Event& event, bool starts) override;

 private:
  ClientParts client_parts(int index) const;
  /// Null for an honest client.
  Cheater* add_cheater(int index, Sender& sender);
  void act_on_client(Action action, int index, bool starts);
  void give_order(Order::Kind kind, Address target);

  Production production_;
  const Props& props_;
  RoomFormat format_;
  Secret owner_key_;
  std::uint32_t orders_ = 0;
  std::optional<Room> room_;
  std::vector<std::unique_ptr<Script>> scripts_;
  std::vector<std::unique_ptr<Cheater>> cheaters_;
  std::deque<Client> clients_;
  /// By client, how many `disconnect` events are on it.
  std::vector<int> disconnects_;
};

Endpoint& AuthoritativeCast::make_server(Sender& sender) {
  const Scenario& scenario = props_.scenario;
  RoomContext context{format_,           *props_.game,       props_.level_seed, sender,
                      production_.meter, production_.secret, owner_key_};
  context.spectators =
      static_cast<int>(std::ranges::count(scenario.clients, true, &ClientSpec::spectator));
  if (!scenario.bots.empty())
    context.make_bot = [this](Slot slot) { return props_.make_bot(slot); };
  return room_.emplace(std::move(context));
}

Endpoint& AuthoritativeCast::make_client(int index, Sender& sender) {
  std::optional<Rate> frame_rate = props_.scenario.clients[index].frame_rate;
  if (!frame_rate) frame_rate = format_.settings.frame_rate;
  if (frame_rate == format_.tick_rate) frame_rate.reset();
  Script& script = *scripts_.emplace_back(props_.make_script(index));
  disconnects_.push_back(0);
  production_.meter.client(index).subject.tally.has_room = true;
  Cheater* cheater = add_cheater(index, sender);
  Client& client = clients_.emplace_back(
      ClientContext{cheater ? cheater->format() : format_, cheater ? *cheater : sender, script,
                    production_.meter.client(index), frame_rate},
      client_parts(index), ClientIdentity{production_.secret(), props_.seat_of(index)});
  return cheater ? cheater->wrap(client) : client;
}

Cheater* AuthoritativeCast::add_cheater(int index, Sender& sender) {
  const Cheat cheat = props_.scenario.clients[index].cheat;
  if (cheat == Cheat::none) return nullptr;
  if (!production_.is_simulated)
    throw InputError("a cheat runs only in simulation; remove `cheat`");
  const int victim = props_.scenario.victim();
  const Scheme scheme{format_,
                      sender,
                      props_.seed_of(index, "cheat"),
                      victim,
                      [this, victim] { return clients_[victim].token(); },
                      owner_key_};
  return cheaters_.emplace_back(make_cheater(cheat, scheme)).get();
}

ClientParts AuthoritativeCast::client_parts(int index) const {
  ClientParts parts = sound_client_parts(format_.settings, [this, index](std::uint64_t level) {
    return level == props_.level_seed ? props_.game_on(index) : props_.game_of(level);
  });
  for (const std::string& name : props_.scenario.defects) find_defect(name)->plant(parts);
  return parts;
}

void AuthoritativeCast::act(const Event& event, bool starts) {
  if (event.action == Action::restart_round && starts) give_order(Order::Kind::restart_round, 0);
  for (const int index : event.clients) act_on_client(event.action, index, starts);
}

void AuthoritativeCast::act_on_client(Action action, int index, bool starts) {
  Subject& subject = production_.meter.client(index).subject;
  if (action == Action::disconnect) {
    disconnects_[index] += starts ? 1 : -1;
    if (starts) clients_[index].disconnect();
    if (disconnects_[index] == 0) clients_[index].reconnect();
  } else if (action == Action::leave && starts) {
    subject.leave();
    clients_[index].leave();
  } else if (action == Action::kick && starts && subject.is_seated) {
    subject.leave();
    give_order(Order::Kind::kick, index);
  }
}

/// The owner sits at the server's own console, so no link can lose an order.
void AuthoritativeCast::give_order(Order::Kind kind, Address target) {
  if (!room_) return;
  BitWriter writer;
  const RunState& run = production_.run;
  room_->receive({no_address, run.now - run.server_origin,
                  write_greeting(writer, Order{owner_key_, ++orders_, kind, target})});
}

}  // namespace

std::unique_ptr<Cast> make_authoritative_cast(const Production& production) {
  return std::make_unique<AuthoritativeCast>(production);
}

}  // namespace laglab
