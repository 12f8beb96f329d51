#include "sim/isolation.hpp"

#include "catalog/parcel.hpp"
#include "metrics/measure.hpp"
#include "metrics/result_layout.hpp"
#include "sim/blank_result.hpp"
#include "sim/interrupt.hpp"

namespace laglab {

namespace {

/// A command has a watch of its own, whose message says more, so that one should strike first.
constexpr Time lead_of_commands = 2s;

struct RunLayout {
  static void members(auto& each, MetricValues& metrics) {
    each("names", metrics.names);
    each("values", metrics.values);
  }
  static void members(auto& each, ClientResult& client) {
    result_layout::members(each, client);
    each("is_playing", client.is_playing);
  }
  static void members(auto& each, auto& part) { result_layout::members(each, part); }
};

Time timeout_of(const Scenario& scenario) {
  const Time game = scenario.game_code ? scenario.game_code->timeout : Time{};
  if (!scenario.model_code) return scenario.game_code ? game : never;
  const ForeignCode& model = *scenario.model_code;
  return std::max(game, model.timeout + (model.command.empty() ? Time{} : lead_of_commands));
}

std::string supervise(const Scenario& scenario, const Work& work, const WorkerOutput& take,
                      const std::function<void(Time)>& advanced) {
  Time reported{};
  const auto watch = [&](Time reached) {
    if (interrupt_requested) throw Interrupted();
    if (advanced && reached > reported) advanced(reached - reported);
    reported = reached;
  };
  return run_in_worker(work, {timeout_of(scenario), take, watch});
}

MetricValues unmeasured() {
  const Tally empty;
  const std::array tallies{&empty};
  MetricValues metrics = measure(tallies);
  std::ranges::fill(metrics.values, no_samples);
  return metrics;
}

}  // namespace

bool needs_worker(const Scenario& scenario) {
  const bool has_plugin =
      scenario.game_code || (scenario.model_code && !scenario.model_code->plugin.empty());
  return has_plugin && !is_in_worker();
}

std::string isolated(const Scenario& scenario, const Work& work, const WorkerOutput& take) {
  return needs_worker(scenario) ? supervise(scenario, work, take, {}) : work(take);
}

RunResult run_isolated(const Scenario& scenario, std::uint64_t seed,
                       const std::function<RunResult()>& run,
                       const std::function<void(Time)>& advanced) try {
  const auto work = [&](const WorkerOutput&) { return pack<RunLayout>(run()); };
  auto result = unpack<RunResult, RunLayout>(supervise(scenario, work, {}, advanced));
  result.settings = scenario.settings;
  return result;
} catch (const WorkerFailure& failure) {
  return broken_run(scenario, seed, failure);
}

RunResult broken_run(const Scenario& scenario, std::uint64_t seed, const WorkerFailure& failure) {
  RunResult result = blank_result(scenario, seed);
  result.metrics = unmeasured();
  for (const ClientSpec& client : scenario.clients)
    result.clients.push_back({client.name, result.metrics});
  result.divergences.push_back({.name = failure.name,
                                .tick = scenario.tick_rate.tick_at(failure.reached),
                                .field = failure.field,
                                .message = failure.what()});
  apply_gates(scenario.gates, result, scenario.expected_divergences);
  return result;
}

bool is_same_run(const RunResult& first, const RunResult& second) {
  return pack<RunLayout>(first) == pack<RunLayout>(second);
}

}  // namespace laglab
