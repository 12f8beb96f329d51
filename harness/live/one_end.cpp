#include "live/one_end.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace laglab {

namespace {

/// Beginnings of names.
constexpr std::array<std::string_view, 16> both_ends{"prediction.resets",
                                                     "corrections.cause.",
                                                     "inputs.missed",
                                                     "inputs.rate",
                                                     "inputs.latency",
                                                     "actions.",
                                                     "snapshots.fragments",
                                                     "snapshots.lost",
                                                     "interpolation.error",
                                                     "interpolation.discontinuities",
                                                     "interpolation.frozen",
                                                     "interpolation.mismatched",
                                                     "shots.",
                                                     "events.",
                                                     "recovery.",
                                                     "refused."};

bool needs_both_ends(std::string_view name) {
  return name == "sessions.timeouts" || name == "sessions.slots_lost" ||
         std::ranges::any_of(both_ends,
                             [&](std::string_view start) { return name.starts_with(start); });
}

void blank(MetricValues& metrics) {
  for (std::size_t index = 0; index < metrics.values.size(); ++index) {
    if (needs_both_ends((*metrics.names)[index])) metrics.values[index] = no_samples;
  }
}

}  // namespace

void keep_what_clients_know(RunResult& result, bool is_built_in) {
  blank(result.metrics);
  for (ClientResult& client : result.clients) blank(client.metrics);
  std::erase_if(result.divergences, [](const Divergence& divergence) {
    return divergence.name == "snapshot_mismatch" || divergence.name == "event_mismatch";
  });
  result.notes.emplace_back(
      "The server was in another process, so these are null, and a gate on one fails: "
      "inputs.missed, "
      ".rate and .latency; prediction.resets; corrections.cause; snapshots.lost and .fragments; "
      "interpolation.error, .discontinuities, .frozen and .mismatched; actions, shots, events, "
      "recovery, "
      "refused, and sessions but for .reconnects.");
  result.notes.emplace_back(is_built_in
                                ? "prediction.error is what a client can know: one sample for each "
                                  "snapshot, against its prediction as last corrected."
                                : "prediction.error is null too.");
  result.notes.emplace_back(
      "The link metrics are of the scenario's link alone, and bandwidth.down counts what reached "
      "this machine.");
}

}  // namespace laglab
