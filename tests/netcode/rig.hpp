// A room of the toy game and one client, 50 ms apart, that a test can step and look at.
#pragma once

#include "meters/room_meter.hpp"
#include "netcode/authoritative/client/client.hpp"
#include "netcode/authoritative/server/room.hpp"
#include "netcode/toy_game.hpp"
#include "sim/driver.hpp"

namespace laglab {

struct Rig {
  explicit Rig(const NetcodeSettings& settings = {}) : format(game.shape, Rate{60}, settings) {
    const LinkSettings link{.latency = 50ms};
    driver.connect(client, server, server_address, {Link(link, 1), meter.up, 0});
    driver.connect(server, client, 0, {Link(link, 2), meter.down, server_address});
  }

  void run_until(Time end) {
    if (!server.endpoint) {
      server.endpoint = &room.emplace(RoomContext{
          format, game, ToyGame::seed, server, room_meter, [this] { return ++secrets; }, {1, 2}});
      client.endpoint = &player.emplace(ClientContext{format, client, script, meter},
                                        std::move(parts), ClientIdentity{5, 0});
    }
    driver.run_until(end);
  }

  RunResult finish() {
    RunResult result;
    room_meter.finish(result);
    return result;
  }

  ToyGame game;
  std::shared_ptr<ToyGame> client_game = std::make_shared<ToyGame>();
  RoomFormat format;
  ClientParts parts =
      sound_client_parts(format.settings, [this](std::uint64_t) { return client_game; });
  GoScript script;
  RunState run{.tick_rate = Rate{60}};
  RoomMeter room_meter{run, {game.shape, 256, 0.001}};
  ClientMeter& meter = room_meter.add_client("a");
  std::uint64_t secrets = 76;
  std::optional<Room> room;
  std::optional<Client> player;
  Driver driver{run};
  Machine& server = driver.add_machine({}, {});
  Machine& client = driver.add_machine({.origin = 5s}, {});
};

}  // namespace laglab
