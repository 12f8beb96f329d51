#include "determinism/replay_recorder.hpp"

#include <fmt/core.h>

#include "determinism/replay_setup.hpp"
#include "netcode/peer/peer_tick.hpp"

namespace laglab {

namespace {

ReplayHeader header_of(const Props& props, int client) {
  return {fmt::format("{}, seed {}, peer {}, by laglab " LAGLAB_VERSION, props.scenario.name,
                      props.seed, props.scenario.clients[client].name),
          setup_of(props), props.game->level_hash(), props.game->schema()};
}

}  // namespace

ReplayRecorder::ReplayRecorder(const Props& props, int client, ReplayWriter::Sink sink)
    : client_(client),
      writer_(header_of(props, client), std::move(sink)),
      fingerprinter_(props.game->schema()) {
  writer_.add(fingerprinter_.take({}, starting_world(*props.game).words()));
}

void ReplayRecorder::confirmed(int client, Tick /*tick*/, ConstRow inputs, ConstRow state) {
  if (client == client_) writer_.add(fingerprinter_.take(inputs, state));
}

}  // namespace laglab
