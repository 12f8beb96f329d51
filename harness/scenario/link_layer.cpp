#include "scenario/link_layer.hpp"

namespace laglab {

namespace {

template <class Settings>
void overwrite(const LinkPatch& patch, Settings& settings) {
  const auto lay = [](const auto& value, auto& setting) {
    if (value) setting = *value;
  };
  lay(patch.latency, settings.latency);
  lay(patch.jitter, settings.jitter);
  lay(patch.distribution, settings.distribution);
  lay(patch.jitter_reorders, settings.jitter_reorders);
  lay(patch.loss, settings.loss);
  lay(patch.burst, settings.burst);
  lay(patch.reorder, settings.reorder);
  lay(patch.duplicate, settings.duplicate);
  lay(patch.corrupt, settings.corrupt);
  lay(patch.rate, settings.rate);
  lay(patch.queue, settings.queue);
  lay(patch.mtu, settings.mtu);
  lay(patch.outage, settings.outage);
  lay(patch.hold, settings.hold);
  lay(patch.replay, settings.replay);
  lay(patch.netem, settings.netem);
  lay(patch.transport, settings.transport);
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
