#include "api/laglab/laglab.hpp"

#include <fmt/core.h>

#include "report/json.hpp"
#include "report/summary.hpp"
#include "scenario/values.hpp"
#include "sim/simulate.hpp"
#include "study/plan.hpp"

namespace laglab {

namespace {

double value_of(const MetricValues& metrics, const std::string& name) {
  if (std::ranges::count(*metrics.names, name) == 0)
    throw InputError(unknown_name("metric", name, *metrics.names));
  return metrics[name];
}

FinishedRun run_source(const ScenarioSource& source, const Overrides& overrides) {
  const Plan plan = make_plan({source}, {.overrides = overrides});
  if (plan.size() != 1) {
    throw InputError(fmt::format("{}: its matrix makes {} runs; pin each key with an override",
                                 source.file, plan.size()));
  }
  const Scenario& scenario = plan.variants.front();
  return FinishedRun(std::make_shared<RunResult>(simulate(scenario, scenario.seed)));
}

}  // namespace

bool FinishedRun::passed() const { return result_->passed; }

double FinishedRun::metric(const std::string& name) const {
  return value_of(result_->metrics, name);
}

double FinishedRun::metric(const std::string& name, const std::string& client) const {
  const auto found = std::ranges::find(result_->clients, client, &ClientResult::name);
  if (found == result_->clients.end())
    throw InputError(unknown_name("client", client, names_in(result_->clients)));
  return value_of(found->metrics, name);
}

std::string FinishedRun::summary() const { return run_summary(*result_, {}); }

std::string FinishedRun::json() const {
  std::string text;
  write_json({.runs = {*result_}}, [&](std::string_view part) { text += part; });
  return text;
}

FinishedRun run_file(const std::string& path, const Overrides& overrides) {
  return run_source(read_scenario_file(path), overrides);
}

FinishedRun run_yaml(const std::string& yaml, const Overrides& overrides) {
  return run_source(read_scenario_text(yaml, "scenario"), overrides);
}

}  // namespace laglab
