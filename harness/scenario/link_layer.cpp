#include "scenario/link_layer.hpp"

namespace laglab {

namespace {

template <class Settings>
void overwrite(const LinkPatch& patch, Settings& settings) {
  const auto lay = [](const auto& value, auto& setting) {
    if (value) setting = *value;
  };
  // This stops compiling when the patch gains a key, which would otherwise be ignored.
  const auto& [latency, jitter, distribution, jitter_reorders, loss, burst, reorder, duplicate,
               corrupt, rate, queue, mtu, outage, hold, replay, netem, transport] = patch;
  lay(latency, settings.latency);
  lay(jitter, settings.jitter);
  lay(distribution, settings.distribution);
  lay(jitter_reorders, settings.jitter_reorders);
  lay(loss, settings.loss);
  lay(burst, settings.burst);
  lay(reorder, settings.reorder);
  lay(duplicate, settings.duplicate);
  lay(corrupt, settings.corrupt);
  lay(rate, settings.rate);
  lay(queue, settings.queue);
  lay(mtu, settings.mtu);
  lay(outage, settings.outage);
  lay(hold, settings.hold);
  lay(replay, settings.replay);
  lay(netem, settings.netem);
  lay(transport, settings.transport);
}

}  // namespace

void lay_over(const LinkPatch& patch, LinkPatch& earlier) { overwrite(patch, earlier); }

void apply_layer(const LinkLayer& layer, Direction direction, LinkSettings& settings) {
  overwrite(layer.patch(direction), settings);
  settings.direction = direction;
  const LinkPatch& opposite = direction == Direction::up ? layer.down : layer.up;
  if (opposite.latency) settings.return_latency = *opposite.latency;
  if (opposite.replay) settings.return_replay = *opposite.replay;
}

}  // namespace laglab
