#include <fmt/core.h>

#include "cast/props.hpp"
#include "core/random.hpp"
#include "netcode/peer/peer_tick.hpp"
#include "support/scenario_run.hpp"

using namespace laglab;

namespace {

/// Runs each peer's confirmed inputs through a world of its own, with no network.
struct OfflineRuns final : Recorder {
  explicit OfflineRuns(const Props& props)
      : ticker(*props.game, props.level_seed),
        worlds(props.scenario.clients.size(), starting_world(*props.game)),
        histories(worlds.size()) {}

  void confirmed(int client, Tick tick, ConstRow inputs, ConstRow state) override {
    ticker.step(worlds[client], tick, inputs);
    mismatches +=
        same_row(worlds[client].words(), state) && std::ssize(histories[client]) == tick ? 0 : 1;
    histories[client].push_back(hash_words(inputs));
  }

  /// Whether the two ran the same inputs, as far as both got.
  bool agree(int a, int b) const {
    const auto [in_a, in_b] = std::ranges::mismatch(histories[a], histories[b]);
    return in_a == histories[a].end() || in_b == histories[b].end();
  }

  PeerTicker ticker;
  std::vector<World> worlds;
  std::vector<std::vector<std::uint64_t>> histories;
  int mismatches = 0;
};

std::string random_link(Random& random) {
  return fmt::format(
      "{{latency: {}ms, jitter: {}ms, loss: {}%, reorder: {}%, duplicate: {}%, corrupt: {}%, "
      "jitter_reorders: {}}}",
      random.below(150), random.below(60), random.below(30), random.below(20), random.below(20),
      random.below(5), random.below(2) == 0);
}

std::string random_faults(Random& random, int players) {
  const std::array<std::string, 5> faults{"do: stall", "do: disconnect", "network: {loss: 100%}",
                                          "network: {up: {loss: 100%}}",
                                          "network: {latency: 700ms}"};
  std::string events = "[{at: 4s, do: restart_round}";
  for (int count = 0; count < 3; ++count) {
    const std::uint32_t at = 1000 + random.below(6000);
    const std::uint32_t length = 1 + random.below(1400);
    const std::uint32_t player = 1 + random.below(players);
    events += fmt::format(", {{at: {}ms, for: {}ms, clients: p-{}, {}}}", at, length, player,
                          faults[random.below(faults.size())]);
  }
  return events;
}

}  // namespace

TEST_CASE("under any faults every peer confirms what an offline run of the same inputs gives") {
  const std::array<std::pair<const char*, const char*>, 3> games{
      {{"duel", "random"}, {"arena", "fight"}, {"bomber", "battle"}}};
  for (std::uint64_t seed = 1; seed <= 120; ++seed) {
    Random random(seed);
    const int players = random.between(3, 5);
    const auto& [game, script] = games[seed % games.size()];
    const std::string link = random_link(random);
    const std::string faults = random_faults(random, players);
    // The last player leaves, is kicked, or is cut off for good.
    const std::array<const char*, 3> endings{"do: leave", "do: kick", "network: {loss: 100%}"};
    // Without a spectator, peers keep no more inputs than their delay and window call for.
    const bool is_watched = seed <= 90;
    const std::string netcode = is_watched ? ""
                                           : fmt::format("input_delay: {}", 12 + seed % 3) +
                                                 (seed % 2 == 0 ? "" : ", max_rollback: 16");
    const std::string yaml = fmt::format(
        "{{game: {}, model: {}, duration: 20s, network: {}, netcode: {{{}}}, "
        "clients: [{{name: fan, spectator: {}}}, {{name: p, count: {}, script: {}}}], "
        "events: {}, {{at: 8s, clients: p-{}, {}}}]}}",
        game, seed % 2 == 0 ? "lockstep" : "rollback", link, netcode, is_watched, players, script,
        faults, players, endings[random.below(endings.size())]);
    CAPTURE(yaml);
    CAPTURE(seed);
    const Scenario scenario = scenario_of(yaml);
    const Props props(scenario, seed);
    OfflineRuns offline(props);
    const RunResult run = simulate(scenario, seed, {.recorder = &offline});

    CHECK(divergence_names(run) == "");
    CHECK(offline.mismatches == 0);
    for (int peer = 0; peer < players; ++peer) {
      CHECK(offline.agree(peer, 1));
      CHECK(offline.histories[peer].size() > 300);
      CHECK_FALSE(offline.worlds[peer].exists(props.seat_of(players)));
      CHECK(offline.worlds[peer].exists(0));
    }
  }
}
