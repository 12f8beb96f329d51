#include "scenario/presets.hpp"

#include <fmt/core.h>

namespace laglab {

namespace {

Preset profile(std::string name, int latency_ms, int jitter_ms, int loss_percent,
               std::string_view source) {
  const LinkPatch patch{
      .latency = latency_ms * 1ms, .jitter = jitter_ms * 1ms, .loss = loss_percent / 100.0};
  return {std::move(name),
          fmt::format("{} ± {} ms and {}% loss each way ({})", latency_ms, jitter_ms, loss_percent,
                      source),
          {patch, patch}};
}

Preset perfect() {
  const LinkPatch patch{.latency = Time{},
                        .jitter = Time{},
                        .loss = 0.0,
                        .reorder = 0.0,
                        .duplicate = 0.0,
                        .corrupt = 0.0,
                        .rate = 0.0,
                        .mtu = 0,
                        .outage = Cycle{},
                        .hold = Cycle{},
                        .replay = TraceChoice{},
                        .netem = NetemChoice{}};
  return {"perfect", "no delay, fault or limit, whatever earlier layers set", {patch, patch}};
}

Preset wifi() {
  // 1% of packets meet the first 20 ms of a hold, and so wait for 100 ms or more.
  const LinkPatch patch{.latency = 1ms,
                        .jitter = 500us,
                        .loss = 0.005,
                        .burst = Burst{.time = 30ms},
                        .hold = Cycle{120ms, 2s}};
  return {"wifi",
          "1 ± 0.5 ms, held for 120 ms every 2 s, and 0.5% loss in 30 ms bursts (tuned to one "
          "Wi-Fi ping log's RTT of 2 ms at p50 and 103 ms at p99; the period and the loss are "
          "laglab's own round figures)",
          {patch, patch}};
}

Preset lte() {
  const LinkPatch up{
      .latency = 25ms, .jitter = 5ms, .loss = 0.0, .rate = 239'000.0, .hold = Cycle{815ms, 6s}};
  LinkPatch down = up;
  down.rate = 570'000.0;
  down.hold = Cycle{426ms, 5450ms};
  return {"lte",
          "25 ± 5 ms; up 1.91 Mbit/s, held for 815 ms every 6 s; down 4.56 Mbit/s, held for 426 ms "
          "every 5.45 s (`laglab fit` of Mahimahi's ATT-LTE-driving-2016 traces, from a moving "
          "car; the delay is laglab's own round figure)",
          {up, down}};
}

Preset starlink() {
  const LinkPatch patch{
      .latency = 16'500us, .jitter = 7ms, .loss = 0.005, .hold = Cycle{50ms, 15s}};
  return {"starlink",
          "16.5 ± 7 ms, held for 50 ms every 15 s, and 0.5% loss (second-hand: SpaceX's median RTT "
          "of 33 ms in the US, and Geoff Huston's 6.7 ms between successive RTTs and 50 ms step at "
          "a handover, both of 2024; the loss is laglab's own round figure)",
          {patch, patch}};
}

Preset starlink_bad() {
  const LinkPatch patch{
      .latency = 75'500us, .jitter = 7ms, .loss = 0.0, .outage = Cycle{700ms, 15s}};
  return {"starlink_bad",
          "75.5 ± 7 ms, and an outage of 700 ms every 15 s (one Starlink ping log; the jitter of "
          "`starlink`)",
          {patch, patch}};
}

}  // namespace

const std::vector<Preset>& all_presets() {
  constexpr std::string_view unity = "Unity Multiplayer Tools";
  constexpr std::string_view unreal = "Unreal Engine's network emulation, second-hand";
  static const std::vector<Preset> presets{perfect(),
                                           profile("lan", 1, 0, 0, "laglab's own round figure"),
                                           profile("optical", 10, 1, 0, unity),
                                           profile("cable", 25, 5, 0, unity),
                                           profile("dsl", 30, 10, 0, unity),
                                           profile("broadband", 32, 12, 2, unity),
                                           profile("congested", 50, 50, 1, unity),
                                           profile("satellite", 100, 10, 0, unity),
                                           profile("3g", 360, 30, 7, unity),
                                           profile("4g", 100, 20, 4, unity),
                                           profile("5g", 30, 20, 4, unity),
                                           wifi(),
                                           lte(),
                                           starlink(),
                                           starlink_bad(),
                                           profile("unreal_average", 45, 15, 1, unreal),
                                           profile("unreal_bad", 150, 50, 5, unreal)};
  return presets;
}

}  // namespace laglab
