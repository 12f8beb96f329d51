#include "study/explain.hpp"

#include "cast/props.hpp"
#include "sim/simulate.hpp"

namespace laglab {

namespace {

/// Datagrams shown for each direction: enough to tell one loss from a burst or a spike.
constexpr std::size_t packets_before = 2;
constexpr std::size_t packets_after = 3;

class IncidentFinder final : public Recorder {
 public:
  IncidentFinder(const Scenario& scenario, Explanation& found, std::size_t most_corrections)
      : scenario_(scenario), found_(found), most_corrections_(most_corrections) {}

  void corrected(int client, Time time, double distance, const Parting& parting) override {
    std::vector<Incident>& worst = found_.corrections;
    worst.insert(std::ranges::upper_bound(worst, distance, std::greater<>(), &Incident::distance),
                 {client, time, distance, parting});
    if (worst.size() > most_corrections_) worst.pop_back();
  }

  void simulations_parted(int client, Time time, const Parting& parting) override {
    if (!found_.unequal_step) found_.unequal_step = {client, time, 0, parting};
  }

  void misdrew(int client, Time time, Tick shown, double distance) override {
    if (!found_.drawing_fault || distance > found_.drawing_fault->distance)
      found_.drawing_fault = {client, time, distance, {.tick = shown}};
  }

  void diverged(const std::string& client, Time time) override {
    if (found_.divergence) return;
    found_.divergence = {.time = time};
    const auto spec = std::ranges::find(scenario_.clients, client, &ClientSpec::name);
    if (spec != scenario_.clients.end())
      found_.divergence->client = static_cast<int>(spec - scenario_.clients.begin());
  }

 private:
  const Scenario& scenario_;
  Explanation& found_;
  std::size_t most_corrections_;
};

/// Upwards the packets that matter carried the input, and downwards the news of its tick.
bool is_before(const Incident& incident, Direction direction, const PacketFate& packet) {
  const Parting& parting = incident.parting;
  if (direction == Direction::up && parting.carrier) return packet.sequence < *parting.carrier;
  const Time moment = direction == Direction::up ? parting.pressed : parting.ran;
  return packet.sent < std::min(moment, incident.time);
}

class PacketWatcher final : public Recorder {
 public:
  explicit PacketWatcher(const std::vector<Incident*>& incidents) : incidents_(incidents) {}

  void sent(int client, Direction direction, Time time, std::size_t /*bytes*/,
            const SendOutcome& outcome) override {
    const PacketFate packet{outcome.sequence, time, outcome.dropped};
    for (Incident* incident : incidents_) {
      if (incident->client != client) continue;
      std::vector<PacketFate>& packets = incident->packets[static_cast<int>(direction)];
      if (is_before(*incident, direction, packet)) {
        if (packets.size() == packets_before) packets.erase(packets.begin());
      } else if (packets.size() == packets_before + packets_after) {
        continue;
      }
      packets.push_back(packet);
    }
  }

  void delivered(int client, Direction direction, const Delivery& delivery) override {
    for (Incident* incident : incidents_) {
      if (incident->client != client) continue;
      for (PacketFate& packet : incident->packets[static_cast<int>(direction)]) {
        if (packet.sequence != delivery.sequence || packet.arrival != never) continue;
        packet.arrival = delivery.arrival;
        packet.corrupted = delivery.corrupted;
      }
    }
  }

 private:
  const std::vector<Incident*>& incidents_;
};

std::vector<Incident*> incidents_of(Explanation& found) {
  std::vector<Incident*> all;
  for (auto* single : {&found.divergence, &found.unequal_step, &found.drawing_fault}) {
    if (*single) all.push_back(&**single);
  }
  for (Incident& correction : found.corrections) all.push_back(&correction);
  return all;
}

void spell_difference(const Schema& body, Incident& incident) {
  if (!incident.parting.difference) return;
  const auto [field, client, server] = *incident.parting.difference;
  incident.field = body.fields()[field].name;
  incident.client_value = body.print(field, client);
  incident.server_value = body.print(field, server);
}

}  // namespace

Explanation explain_run(const Scenario& scenario, std::uint64_t seed,
                        std::size_t most_corrections) {
  Explanation found;
  IncidentFinder finder(scenario, found, most_corrections);
  found.run = simulate(scenario, seed, {.recorder = &finder});

  const std::vector<Incident*> incidents = incidents_of(found);
  if (incidents.empty()) return found;
  PacketWatcher watcher(incidents);
  simulate(scenario, seed, {.recorder = &watcher});
  const Props props(scenario, seed);
  for (Incident* incident : incidents) spell_difference(props.game->schema().body(), *incident);
  return found;
}

}  // namespace laglab
