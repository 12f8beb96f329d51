// The moments at which a run went wrong, and what the links were doing then.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "meters/parting.hpp"
#include "metrics/result.hpp"
#include "net/link.hpp"
#include "scenario/scenario.hpp"

namespace laglab {

struct PacketFate {
  std::int64_t sequence = 0;
  Time sent{};
  std::optional<DropCause> dropped;
  /// Of the first copy; `never` if it had not arrived when the run ended.
  Time arrival = never;
  bool corrupted = false;
};

struct Incident {
  /// An index into the scenario's clients; empty for the room.
  std::optional<int> client;
  /// When it showed, and how far the body jumped.
  Time time{};
  double distance = 0;
  Parting parting;
  /// The parting's difference as people read it; empty if it has none.
  std::string field;
  std::string client_value;
  std::string server_value;
  /// The client's datagrams around it, by `Direction`.
  std::array<std::vector<PacketFate>, 2> packets;
};

struct Explanation {
  RunResult run;
  /// When and where `run.divergences.front()` happened.
  std::optional<Incident> divergence;
  /// The first tick on which a client's step differed from the game's, whether or not it showed.
  std::optional<Incident> unequal_step;
  /// The largest jump of a client's own body that no correction was behind.
  std::optional<Incident> drawing_fault;
  /// The largest first.
  std::vector<Incident> corrections;
};

/// Plays the run twice: to find the incidents, and to watch the packets around them.
Explanation explain_run(const Scenario& scenario, std::uint64_t seed, std::size_t most_corrections);

}  // namespace laglab
