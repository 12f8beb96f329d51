#include "study/hunt_failure.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>

#include "metrics/errors.hpp"
#include "sim/simulate.hpp"
#include "study/parallel.hpp"

namespace laglab {

namespace {

/// Hundreds of tries at the handshake, on any link that a game could be played over.
constexpr Time time_to_join = 30s;

bool is_never_joined(const Divergence& divergence) { return divergence.name == "never_joined"; }

bool carried_most(const MetricValues& metrics, const std::string& link) {
  return 2 * (metrics[link + ".delivered"] - metrics[link + ".corrupted"]) >=
         metrics[link + ".sent"];
}

/// Whether some client stays out even with time to spare and a link that works.
bool is_locked_out(Scenario scenario, std::uint64_t seed) {
  scenario.duration += time_to_join;
  scenario.warmup = {};
  const RunResult run = simulate(scenario, seed);
  for (const Divergence& divergence : run.divergences) {
    if (!is_never_joined(divergence)) continue;
    for (const ClientResult& client : run.clients) {
      if (client.name == divergence.client && carried_most(client.metrics, "link.up") &&
          carried_most(client.metrics, "link.down")) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

std::vector<Failure> failures_of(const Scenario& scenario, const RunResult& run) {
  const bool join_was_denied =
      std::any_of(run.divergences.begin(), run.divergences.end(), is_never_joined) &&
      !is_locked_out(scenario, run.seed);
  std::vector<Failure> failures;
  for (const Divergence& divergence : run.divergences) {
    if (divergence.expected || (join_was_denied && is_never_joined(divergence))) continue;
    failures.push_back({true, divergence.name});
  }
  for (const GateResult& gate : run.gates) {
    if (gate.passed || gate.expected_to_fail || std::isnan(gate.value) || join_was_denied) continue;
    failures.push_back({false, gate.check, gate.scope});
  }
  return failures;
}

std::optional<Specimen> reproduce(const ScenarioSource& source, const Failure& failure) {
  try {
    const Scenario scenario = build_scenario(source);
    RunResult run = simulate(scenario, scenario.seed);
    const std::vector<Failure> failures = failures_of(scenario, run);
    if (std::find(failures.begin(), failures.end(), failure) == failures.end()) return std::nullopt;
    return Specimen{source, std::move(run), failure};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

FirstSpecimen first_specimen(std::size_t count, unsigned jobs,
                             const std::function<std::optional<Specimen>(std::size_t)>& attempt,
                             const std::function<void()>& while_waiting) {
  FirstSpecimen first;
  std::atomic<std::size_t> lowest = count;
  std::mutex mutex;
  const auto work = [&](std::size_t index) {
    if (index > lowest) return;
    std::optional<Specimen> specimen = attempt(index);
    const std::scoped_lock lock(mutex);
    if (!specimen || index > lowest) return;
    lowest = index;
    first = {std::move(specimen), index};
  };
  parallel_for(count, jobs, work, while_waiting);
  return first;
}

}  // namespace laglab
