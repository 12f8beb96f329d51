// Runs endpoints in virtual time, joined by metered links.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "endpoint/endpoint.hpp"
#include "meters/link_meter.hpp"
#include "sim/agenda.hpp"
#include "sim/local_clock.hpp"

namespace laglab {

class Driver;
class Machine;

/// One direction between two machines.
struct Wire {
  Link link;
  LinkMeter& meter;
  /// What the receiver calls the sender.
  Address from;
  /// Between peers, a wire is the down link of its receiver as well as the up link of its sender.
  LinkMeter* far_meter = nullptr;
  Machine* receiver = nullptr;
};

class Machine final : public Sender {
 public:
  Machine(Driver& driver, RunState& run, LocalClock clock)
      : driver_(driver), run_(run), clock_(clock) {}

  void send(Address to, Bytes bytes) override;

  /// Hands the endpoint what has arrived.
  void deliver(Time up_to);
  /// Delivers, advances the endpoint, and gives the true time of its next turn.
  Time wake();
  /// Its endpoint gets no turn before `until`; datagrams wait for it.
  void stall(Time until) { stalled_until_ = std::max(stalled_until_, until); }

  /// What arrives while it is off is lost.
  void switch_off();
  /// Its clock starts again from 0.
  void switch_on(Endpoint& fresh);

  /// Null while it is off.
  Endpoint* endpoint = nullptr;
  /// By address.
  std::vector<Wire*> outgoing;
  std::vector<Wire*> incoming;

 private:
  friend class Driver;

  Driver& driver_;
  RunState& run_;
  LocalClock clock_;
  /// Its endpoint said so at its last turn.
  bool is_prompt_ = false;
  int node_ = 0;
  Time first_turn_{};
  /// An earlier entry in the agenda is one that `rouse` has replaced.
  Time next_turn_{};
  Time stalled_until_{};
};

/// Only endpoints' turns are on the agenda. A datagram waits in its link, stamped with its arrival,
/// as it would in a socket.
class Driver {
 public:
  explicit Driver(RunState& run) : run_(run) {}

  Machine& add_machine(LocalClock clock, Time first_turn);
  /// `to` is what the sender calls the receiver.
  Wire& connect(Machine& sender, Machine& receiver, Address to, Wire wire);

  /// Gives a machine that has begun a turn now, whatever it asked for.
  void rouse(Machine& machine) { rouse(machine, run_.now); }
  /// The same, by `time` at the latest.
  void rouse(Machine& machine, Time time);

  Time next_time() const { return agenda_.next_time(); }
  /// Gives every turn that is due before `end`.
  void run_until(Time end);

 private:
  RunState& run_;
  Agenda agenda_;
  std::vector<std::unique_ptr<Machine>> machines_;
  std::deque<Wire> wires_;
};

}  // namespace laglab
