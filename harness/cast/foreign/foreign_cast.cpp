#include "cast/foreign/foreign_cast.hpp"

#include <fmt/core.h>

#include "cast/foreign/node.hpp"
#include "metrics/errors.hpp"

namespace laglab {

namespace {

using namespace foreign;

std::unique_ptr<Guest> make_guest(const Production& production) {
  return production.props.scenario.model_code->command.empty()
             ? make_library_guest(production.props)
             : make_process_guest(production.props, production.heed_interrupt);
}

class ForeignCast final : public Cast {
 public:
  explicit ForeignCast(const Production& production);

  bool has_server() const override { return !company_.has(LAGLAB_PEERS); }
  Endpoint& make_server(Sender& sender) override;
  Endpoint& make_client(int index, Sender& sender) override {
    return *(clients_[index] = std::make_unique<Node>(company_, index, sender));
  }
  /// A round trip to a process costs more than most turns. The answers of a netcode that is prompt
  /// or has timers decide when its next turn is, so they cannot wait.
  bool gains_by_batches() const override {
    return !scenario_.model_code->command.empty() && !company_.has(LAGLAB_PROMPT) &&
           !company_.has(LAGLAB_TIMERS);
  }
  void batch(const std::function<void()>& turns) override;
  void act(const Event& event, bool starts) override;
  void finish() override;
  void amend(RunResult& result) override;

 private:
  void check_scenario() const;
  void act_on_client(Action action, int index, bool starts);
  /// The server, or else every peer but `client`.
  void tell_authority(laglab_event event, Address client);

  const Scenario& scenario_;
  Company company_;
  /// A live driver makes only some of them.
  std::unique_ptr<Node> server_;
  std::vector<std::unique_ptr<Node>> clients_;
};

ForeignCast::ForeignCast(const Production& production)
    : scenario_(production.props.scenario),
      company_{production, make_guest(production)},
      clients_(scenario_.clients.size()) {
  try {
    company_.traits = company_.guest->greet();
    check_scenario();
  } catch (const Misbehaviour& fault) {
    company_.halt("", fault.name, std::string("at the start: ") + fault.what());
  }
}

void ForeignCast::check_scenario() const {
  const auto refuse_if = [&](bool is_wrong, std::string_view why) {
    if (is_wrong) throw InputError(fmt::format("{}: {}", scenario_.file, why));
  };
  const bool is_library = scenario_.model_code->command.empty();
  refuse_if(!has_server() && (clients_.size() < 2 || std::ssize(clients_) > 2 * most_peers),
            fmt::format("this netcode is for 2 to {} peers; change `clients`", 2 * most_peers));
  for (const Event& event : scenario_.events) {
    const Action action = event.action;
    refuse_if(!has_server() && (action == Action::stall_server || action == Action::restart_server),
              "this netcode has no server to stall or restart; remove the event");
    refuse_if(action == Action::kick && !company_.has(LAGLAB_KICKS),
              fmt::format("`do: kick` needs a netcode that carries it out and has the trait {}",
                          is_library ? "LAGLAB_KICKS" : "`kicks`"));
    refuse_if(
        action == Action::restart_round && !company_.has(LAGLAB_ROUNDS),
        fmt::format("`do: restart_round` needs a netcode that carries it out and has the trait {}",
                    is_library ? "LAGLAB_ROUNDS" : "`rounds`"));
  }
}

Endpoint& ForeignCast::make_server(Sender& sender) {
  if (server_) server_->stop();
  company_.witness.server_started();
  return *(server_ = std::make_unique<Node>(company_, LAGLAB_SERVER, sender));
}

void ForeignCast::batch(const std::function<void()>& turns) {
  company_.is_batching = true;
  turns();
  Time& now = company_.production.run.now;
  const Time end = now;
  for (const auto& [node, time] : company_.waiting) {
    now = time;
    if (!company_.is_halted()) node->play();
  }
  now = end;
  company_.waiting.clear();
  company_.is_batching = false;
}

void ForeignCast::tell_authority(laglab_event event, Address client) {
  if (server_) server_->tell(event, client);
  for (int index = 0; !has_server() && index < std::ssize(clients_); ++index) {
    if (index != client && clients_[index]) clients_[index]->tell(event, client);
  }
}

void ForeignCast::act(const Event& event, bool starts) {
  if (event.action == Action::restart_round && starts) tell_authority(LAGLAB_RESTART_ROUND, -1);
  for (const int index : event.clients) act_on_client(event.action, index, starts);
}

void ForeignCast::act_on_client(Action action, int index, bool starts) {
  Node* node = clients_[index].get();
  if (action == Action::disconnect && node != nullptr) node->set_unplugged(starts);
  if (!starts || (action != Action::leave && action != Action::kick)) return;
  company_.production.meter.client(index).subject.leave();
  if (action == Action::kick) tell_authority(LAGLAB_KICK, index);
  if (action == Action::leave && node != nullptr) node->tell(LAGLAB_LEAVE, index);
}

void ForeignCast::finish() {
  if (server_) server_->stop();
  for (const auto& client : clients_) {
    if (client) client->stop();
  }
  company_.witness.finish(company_.is_halted());
  // In a live run, the end that reads a setting may be in another process.
  if (company_.is_halted() || !company_.production.is_simulated) return;
  if (const std::string unread = company_.guest->unread_settings(); !unread.empty())
    company_.production.run.diverge("", {"unread_setting", 0, "", unread});
}

void ForeignCast::amend(RunResult& result) {
  company_.custom.add_to(result);
  void_unreported(company_.witness.made(), has_server(), scenario_, result);
  if (!company_.is_halted()) return;
  // It had no chance to make the calls that the advice asks for, and a broken run has no digest.
  result.advice.clear();
  result.digest = 0;
}

}  // namespace

std::unique_ptr<Cast> make_foreign_cast(const Production& production) {
  return std::make_unique<ForeignCast>(production);
}

}  // namespace laglab
