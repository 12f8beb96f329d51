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
                        .mtu = 0};
  return {"perfect", "no delay, fault or limit, whatever earlier layers set", {patch, patch}};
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
                                           profile("unreal_average", 45, 15, 1, unreal),
                                           profile("unreal_bad", 150, 50, 5, unreal)};
  return presets;
}

}  // namespace laglab
