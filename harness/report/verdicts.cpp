#include "report/verdicts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "metrics/gate.hpp"
#include "metrics/registry.hpp"
#include "report/text.hpp"

namespace laglab {

namespace {

/// Rises as the gate nears failing, and past it.
auto strain(const GateResult& gate) {
  const bool is_floor = gate.check.find('>') != std::string::npos;
  const double value = is_floor != gate.expected_to_fail ? -gate.value : gate.value;
  return std::tuple(!gate.is_as_expected(), std::isnan(value) ? HUGE_VAL : value);
}

std::string gate_finding(const GateResult& gate) {
  // A saved result may come from a version with more metrics.
  const Metric* metric = find_metric(gated_metric(gate));
  const Unit unit = metric ? metric->unit : Unit::number;
  std::string value = format_quantity(gate.value, unit);
  if (std::isnan(gate.value)) {
    value = "no samples";
  } else if (metric && !gate.passed &&
             value == format_quantity(parse_gate(gate.check).limit, unit)) {
    // Rounding must not make a failure look like a tie.
    value = spell_quantity(gate.value, unit);
  }
  if (!gate.client.empty()) value += ", client " + gate.client;
  return gate.expected_to_fail ? expectation_text(gate) + ": " + value : value;
}

bool expects_divergence(const RunResult& run) {
  return !run.missing_divergences.empty() ||
         std::ranges::any_of(run.divergences, &Divergence::expected);
}

CheckVerdict divergence_verdict(VariantRuns runs) {
  const RunResult& worst = worst_run(runs);
  CheckVerdict verdict{
      .name = "no divergences", .worst = &worst, .expects_failure = expects_divergence(worst)};
  if (verdict.expects_failure) verdict.name = "just the expected divergences";
  verdict.failed_seeds =
      std::ranges::count_if(runs, [](const RunResult& run) { return run.wrong_divergences() > 0; });
  const std::vector<Divergence>& found = worst.divergences;
  const auto surprise = std::ranges::find(found, false, &Divergence::expected);
  if (surprise == found.end() && !worst.missing_divergences.empty()) {
    verdict.finding = worst.missing_divergences.front() + " was expected, but did not happen";
    return verdict;
  }
  if (found.empty()) return verdict;
  const Divergence& first = surprise == found.end() ? found.front() : *surprise;
  verdict.finding = fmt::format("{} at tick {}", first.name, first.tick);
  if (!first.client.empty()) verdict.finding += ", client " + first.client;
  if (!first.field.empty()) verdict.finding += ", field " + first.field;
  if (!first.message.empty()) verdict.finding += ": " + first.message;
  if (found.size() > 1) verdict.finding += fmt::format(" (and {} more)", found.size() - 1);
  return verdict;
}

}  // namespace

std::string expectation_text(const GateResult& gate) {
  if (gate.is_as_expected()) return "failed as expected";
  return gate.passed ? "expected to fail, but held" : "expected to fail, but was not measured";
}

std::vector<std::string> run_notes(const RunResult& run) {
  std::vector<std::string> notes = run.notes;
  if (run.live)
    notes.insert(notes.begin(), "Not reproducible: measured on real sockets and clocks.");
  return notes;
}

std::size_t failed_runs(VariantRuns runs) {
  return std::count_if(runs.begin(), runs.end(), [](const RunResult& run) { return !run.passed; });
}

std::size_t ungated_runs(VariantRuns runs) {
  return std::ranges::count_if(runs, &RunResult::is_ungated);
}

Standing standing_of(const Result& result) {
  if (failed_runs(result.runs) > 0 || (result.baseline && !result.baseline->passed))
    return Standing::failed;
  if (result.partial) return Standing::partial;
  const bool is_ungated = ungated_runs(result.runs) == result.runs.size() && !result.baseline;
  return is_ungated ? Standing::ungated : Standing::passed;
}

std::string gated_metric(const GateResult& gate) {
  return gate.check.substr(0, gate.check.find(' '));
}

std::string run_counts(VariantRuns runs) {
  const std::size_t failed = failed_runs(runs);
  const std::size_t ungated = ungated_runs(runs);
  return fmt::format("{}: {} passed, {} failed{}", counted(runs.size(), "run"),
                     runs.size() - failed - ungated, failed,
                     ungated > 0 ? fmt::format(", {} with no gates", ungated) : "");
}

std::vector<CheckVerdict> check_verdicts(VariantRuns runs) {
  std::vector<CheckVerdict> verdicts;
  std::vector<const GateResult*> worst;
  std::map<std::string, int> uses;
  for (const RunResult& run : runs) {
    for (std::size_t i = 0; i < run.gates.size(); ++i) {
      const GateResult& gate = run.gates[i];
      if (i == verdicts.size()) {
        std::string name = gate.scope.empty() ? gate.check : gate.check + " for " + gate.scope;
        if (gate.expected_to_fail) name += " (expected to fail)";
        if (const int use = ++uses[name]; use > 1) name += fmt::format(" ({})", use);
        verdicts.push_back(
            {.name = std::move(name), .worst = &run, .expects_failure = gate.expected_to_fail});
        worst.push_back(&gate);
      }
      verdicts[i].failed_seeds += gate.is_as_expected() ? 0 : 1;
      if (strain(gate) > strain(*worst[i])) {
        worst[i] = &gate;
        verdicts[i].worst = &run;
      }
    }
  }
  for (std::size_t i = 0; i < worst.size(); ++i) verdicts[i].finding = gate_finding(*worst[i]);
  verdicts.push_back(divergence_verdict(runs));
  return verdicts;
}

std::string failure_text(const CheckVerdict& verdict, std::size_t seeds) {
  if (seeds == 1) return fmt::format("failed on seed {}: {}", verdict.worst->seed, verdict.finding);
  return fmt::format("failed on {} of {}; worst is seed {}: {}", verdict.failed_seeds,
                     counted(seeds, "seed"), verdict.worst->seed, verdict.finding);
}

}  // namespace laglab
