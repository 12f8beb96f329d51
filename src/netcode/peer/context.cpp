#include "netcode/peer/context.hpp"

#include <algorithm>

namespace laglab {

namespace {

/// Room for the longest run of inputs, and one more tick of 32 players with the widest input.
constexpr std::size_t largest_message = 1 << 16;

Schema frame_schema(const Schema& input) {
  std::vector<Field> fields = input.fields();
  fields.insert(fields.begin(), Field{"(presence)", 2});
  return {input.name(), std::move(fields)};
}

std::uint64_t hash_format(const Lobby& lobby, const GameSchema& schema) {
  std::uint64_t hash = hash_combine(schema.input.hash(), lobby.tick_rate.millihertz());
  for (const Table& table : schema.tables) {
    hash = hash_combine(hash_combine(hash, table.schema.hash()), table.capacity);
  }
  return hash;
}

}  // namespace

PeerContext::PeerContext(const Lobby& shared, const Game& own_game, Address own, Sender& out,
                         PeerObserver& watcher)
    : lobby(shared),
      game(own_game),
      self(own),
      sender(out),
      observer(watcher),
      frame_codec(frame_schema(game.schema().input)),
      format_hash(hash_format(lobby, game.schema())),
      salt(hash_combine(hash_combine(lobby.session, format_hash), game.level_hash())),
      has_spectators(std::ranges::count(lobby.slots, no_slot) > 0) {}

Channel PeerContext::make_channel() const { return {salt, lobby.mtu, largest_message}; }

}  // namespace laglab
