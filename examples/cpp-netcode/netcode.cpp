// Lockstep between peers, with a wire format of its own.
#include <laglab/netcode.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

/// Inputs that are kept, by tick. Peers are never more than twice the delay apart.
constexpr std::uint32_t window = 128;

struct Player {
  std::array<std::uint8_t, window> inputs{};
  /// How many of its inputs we have, and how many of ours it has.
  std::uint32_t known = 0;
  std::uint32_t acked = 0;
  std::int32_t x = 0;
  std::int32_t y = 0;
};

/// A datagram is this, and then a byte for each input from `first` on.
struct Header {
  std::uint32_t ack;
  std::uint32_t first;
};

class Peer {
 public:
  explicit Peer(const laglab_node* node) : node_(node), players_(node->clients) {
    const char* delay = node->setting(node, "input_delay");
    delay_ = delay != nullptr ? std::strtoul(delay, nullptr, 10) : 4;
    if (delay_ >= window / 4) node->fail(node, "input_delay must be under 32");
    if (node->is_spectator != 0) node->fail(node, "this netcode has no spectators");
  }

  void receive(int from, const std::uint8_t* bytes, std::size_t size) {
    Header header{};
    if (size < sizeof header) return;
    std::memcpy(&header, bytes, sizeof header);
    Player& player = players_[from];
    player.acked = std::max(player.acked, header.ack);
    for (std::size_t at = sizeof header; at < size; ++at) {
      if (header.first++ == player.known) player.inputs[player.known++ % window] = bytes[at];
    }
  }

  void tick(const double* input) {
    Player& self = players_[node_->address];
    if (input != nullptr && self.known <= tick_ + delay_) {
      laglab_pressed(node_, self.known);
      self.inputs[self.known++ % window] =
          static_cast<std::uint8_t>(stick(input, "strafe") | stick(input, "forward") << 2);
    }
    for (int other = 0; other < node_->clients; ++other) {
      if (other != node_->address) send_inputs(other);
    }
    // The first frames only fill the delay.
    const bool can_run = self.known > tick_ + delay_ &&
                         std::all_of(players_.begin(), players_.end(),
                                     [&](const Player& each) { return each.known > tick_; });
    if (can_run) step();
    laglab_frame(node_, !can_run, 0);
  }

 private:
  /// 0, 1 or 2 for back, still or ahead.
  int stick(const double* input, const char* name) const {
    for (int field = 0; field < node_->input_count; ++field) {
      if (std::strcmp(node_->input_names[field], name) == 0)
        return 1 + (input[field] > 0.3) - (input[field] < -0.3);
    }
    return 1;
  }

  void send_inputs(int to) const {
    const Player& self = players_[node_->address];
    const Header header{players_[to].known, players_[to].acked};
    std::array<std::uint8_t, sizeof header + window> bytes{};
    std::memcpy(bytes.data(), &header, sizeof header);
    std::size_t size = sizeof header;
    for (std::uint32_t each = header.first; each < self.known && size < bytes.size(); ++each)
      bytes[size++] = self.inputs[each % window];
    node_->send(node_, to, bytes.data(), size);
    node_->sample(node_, "inputs_sent", static_cast<double>(size - sizeof header));
  }

  /// Positions are whole decimetres, so that every machine gets the same ones.
  void step() {
    std::uint32_t hash = 0;
    for (Player& player : players_) {
      const int input = player.inputs[tick_ % window];
      player.x += (input & 3) - 1;
      player.y += (input >> 2) - 1;
      hash = (hash * 31 + player.x) * 31 + player.y;
    }
    const Player& self = players_[node_->address];
    laglab_ran(node_, node_->address, tick_, 0, {self.x / 10.0, self.y / 10.0, 0, 0});
    laglab_checksum(node_, tick_++, hash);
  }

  const laglab_node* node_;
  std::vector<Player> players_;
  std::uint64_t delay_;
  std::uint32_t tick_ = 0;
};

Peer& peer(void* self) { return *static_cast<Peer*>(self); }

}  // namespace

const laglab_netcode* laglab_netcode_entry() {
  static const laglab_netcode netcode{
      .abi = LAGLAB_NETCODE_ABI,
      .traits = LAGLAB_PEERS,
      .start = [](const laglab_node* node) -> void* { return new Peer(node); },
      .receive = [](void* self, std::int32_t from, const std::uint8_t* bytes, std::size_t size,
                    std::int64_t) { peer(self).receive(from, bytes, size); },
      .tick = [](void* self, std::int64_t, const double* input) { peer(self).tick(input); },
      .stop = [](void* self) { delete &peer(self); }};
  return &netcode;
}
