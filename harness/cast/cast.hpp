// The endpoints of one run under one netcode model, for any driver to place on its machines.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>

#include "cast/props.hpp"
#include "endpoint/endpoint.hpp"
#include "meters/room_meter.hpp"

namespace laglab {

/// What a cast is made from. All that it refers to outlives the cast.
struct Production {
  const Props& props;
  RunState& run;
  RoomMeter& meter;
  /// Gives the numbers that must not be guessed.
  std::function<std::uint64_t()> secret;
  /// No datagram leaves the process, so clients may cheat.
  bool is_simulated = false;
  /// Throws if the run is to be given up, for a cast that may wait in real time. It may be empty.
  std::function<void()> heed_interrupt;
};

/// It owns the endpoints. The driver itself carries out late joins, stalls and the server's
/// downtime.
class Cast {
 public:
  virtual ~Cast() = default;

  /// Without one, every client has a link to every other, and calls it by its index.
  virtual bool has_server() const { return true; }
  /// The server calls a client by its index. A restart calls this again, which ends the old one.
  virtual Endpoint& make_server(Sender& /*sender*/) {
    throw std::logic_error("this model has no server");
  }
  /// In order of index, each once.
  virtual Endpoint& make_client(int index, Sender& sender) = 0;

  /// Whether `batch` would be faster than giving turns one by one.
  virtual bool gains_by_batches() const { return false; }
  /// Nothing that is sent during `turns` can arrive during them, so endpoints may put off their
  /// work until the end, and then do it as of each turn's own time.
  virtual void batch(const std::function<void()>& turns) { turns(); }

  /// Does the model's part in an event that starts or ends.
  virtual void act(const Event& event, bool starts) = 0;
  /// The run is over, and is about to be measured.
  virtual void finish() {}
  /// The run has been measured, and its gates are about to be applied.
  virtual void amend(RunResult& /*result*/) {}
};

std::unique_ptr<Cast> make_cast(const Production& production);

/// `netcode.mtu`. With `auto` it fits the narrowest link that the run starts with, as a game's own
/// setting would; one that an event narrows later is a surprise.
int fitting_mtu(const Scenario& scenario);

/// What the meters of the run need to know.
MeterSetup meter_setup(const Props& props);
/// Gives `meter` the scenario's clients.
void add_clients(const Scenario& scenario, RoomMeter& meter);

}  // namespace laglab
