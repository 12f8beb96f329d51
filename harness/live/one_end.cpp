#include "live/one_end.hpp"

#include <fmt/core.h>

#include "metrics/measure.hpp"
#include "metrics/registry.hpp"

namespace laglab {

void keep_what_clients_know(RunResult& result, const Scenario& scenario) {
  keep_seen_from(Vantage::client, result.metrics);
  for (ClientResult& client : result.clients) keep_seen_from(Vantage::client, client.metrics);
  std::erase_if(result.divergences, [](const Divergence& divergence) {
    return divergence.name == "snapshot_mismatch" || divergence.name == "event_mismatch";
  });
  result.notes.emplace_back(
      "The server was in another process, so the metrics that need both ends, such as "
      "inputs.missed, are null.");
  for (const Gate& gate : scenario.gates) {
    if (is_seen_from(Vantage::client, gate.metric)) continue;
    result.notes.push_back(fmt::format(
        "The gate {} needs both ends, and so fails; use connect --serve, or --set other gates.",
        gate.check));
  }
  result.notes.emplace_back(scenario.model == Model::foreign
                                ? "prediction.error is null too."
                                : "prediction.error is what a client can know: one sample for each "
                                  "snapshot, against its prediction as last corrected.");
  result.notes.emplace_back(
      "The link metrics are of the scenario's link alone, and bandwidth.down counts what reached "
      "this machine.");
}

}  // namespace laglab
