// The table of the keys in a `network` block.
#include "scenario/keys.hpp"
#include "scenario/limits.hpp"
#include "scenario/link_values.hpp"
#include "scenario/netem.hpp"
#include "scenario/sections.hpp"

namespace laglab {

namespace {

Key<LinkPatch> netem_key() {
  return {{"netem", "netem's options, or `none`",
           "sets what `tc` would; the keys beside it override that", "`none`", shape::text()},
          [](LinkPatch& patch, const YamlNode& node, Reading&) {
            const bool is_none = fold_name(text_of(node)) == NetemChoice{}.options;
            lay_over(is_none ? LinkPatch{.netem = NetemChoice{}} : read_netem(node.text), patch);
          },
          [](const LinkPatch& patch, const Scenario&) {
            return patch.netem ? yaml_text(patch.netem->options) : nullptr;
          }};
}

}  // namespace

const Block<LinkPatch>& link_keys() {
  using L = LinkPatch;
  static const auto share = if_set(quantity_type(Unit::share, 0, 1));
  static const auto delay = if_set(time_type(0s, limits::latency));
  static const Block<L> block{
      "link",
      "`network`",
      {preset_key(),
       netem_key(),
       key<L>("latency", &L::latency, delay, "delay one way", "`0`"),
       {{"rtt", time_type(0s, limits::round_trip).description,
         "twice `latency`; give one of the two", "`0`", delay.shape},
        [type = time_type(0s, limits::round_trip)](L& link, const YamlNode& node,
                                                   Reading& reading) {
          link.latency = type.read(node, reading) / 2;
        }},
       key<L>("jitter", &L::jitter, delay,
              "half the range of a uniform delay; the standard deviation of other shapes", "`0`"),
       key<L>("distribution", &L::distribution,
              if_set(enum_type<DelayShape>({"uniform", "normal", "exponential", "pareto",
                                            "clipped_pareto", "paretonormal"})),
              "the shape of the jitter", "`uniform`"),
       key<L>("jitter_reorders", &L::jitter_reorders, if_set(switch_type()),
              "lets jitter make packets overtake; keeping order raises the mean delay when jitter "
              "exceeds the send interval",
              "`off`"),
       key<L>("loss", &L::loss, share, "long-run share lost; 100% is an outage", "`0`"),
       key<L>("burst", &L::burst, if_set(burst_type()),
              "mean length of a run of losses; `none` makes losses independent", "`none`"),
       key<L>("reorder", &L::reorder, share, "share held back until a later packet has passed",
              "`0`"),
       key<L>("duplicate", &L::duplicate, share, "share delivered twice", "`0`"),
       key<L>("corrupt", &L::corrupt, share, "share delivered with a flipped bit", "`0`"),
       key<L>("rate", &L::rate, if_set(quantity_type(Unit::bytes_a_second, 0, limits::rate)),
              "a bottleneck, headers included; 0 is none", "`0`"),
       key<L>("queue", &L::queue, if_set(queue_type()), "what may wait at the bottleneck",
              "`1000`"),
       key<L>("mtu", &L::mtu, if_set(mtu_type()),
              "the largest datagram, without headers; 0 is no limit", "`0`"),
       key<L>("outage", &L::outage, if_set(cycle_type()),
              "loses everything at the end of each period", "`none`"),
       key<L>("hold", &L::hold, if_set(cycle_type()),
              "keeps packets back at the end of each period, then lets them all go", "`none`"),
       key<L>("trace", &L::replay, if_set(trace_type()),
              "replays a ping log's delay and loss or a Mahimahi trace's capacity, on top of the "
              "other keys; see [Networks](networks.md#traces)",
              "`none`"),
       key<L>("transport", &L::transport, if_set(enum_type<Transport>({"udp", "websocket"})),
              "`websocket` is reliable and ordered, so a loss stalls what follows; for both "
              "directions and the whole run",
              "`udp`")}};
  return block;
}

}  // namespace laglab
