#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "metrics/gate.hpp"
#include "metrics/registry.hpp"
#include "metrics/variants.hpp"
#include "report/findings_summary.hpp"
#include "report/search_summary.hpp"
#include "report/text.hpp"

namespace laglab {

namespace {

/// The failing side of the first turn; with no turn, the lowest value if it fails.
const LimitProbe* telling_failure(const LimitAnswer& answer) {
  const std::vector<std::size_t> turns = answer.turns();
  if (turns.empty()) return answer.always_fails() ? &answer.probes.front() : nullptr;
  return &answer.probes[answer.probes[turns[0]].passed() ? turns[0] - 1 : turns[0]];
}

/// The first gate that `run` broke, or else its first.
std::size_t deciding_gate(const RunResult& run) {
  const auto broken = std::find_if(run.gates.begin(), run.gates.end(),
                                   [](const GateResult& gate) { return !gate.is_as_expected(); });
  return broken == run.gates.end() ? 0 : broken - run.gates.begin();
}

/// The lowest and the highest that a gate measured over the seeds.
std::string spread_of(const LimitProbe& probe, std::size_t gate) {
  double low = no_samples;
  double high = no_samples;
  for (const RunResult& run : probe.runs) {
    low = std::fmin(low, run.gates[gate].value);
    high = std::fmax(high, run.gates[gate].value);
  }
  const Unit unit = find_metric(parse_gate(probe.runs[0].gates[gate].check).metric)->unit;
  const std::string from = format_quantity(low, unit);
  const std::string to = format_quantity(high, unit);
  return from == to ? from : from + " to " + to;
}

/// Why `probe` failed, if it was not for the gate that the table follows.
std::string other_cause(const LimitProbe& probe, std::size_t gate) {
  const auto holds = [&](const RunResult& run) { return run.gates[gate].is_as_expected(); };
  if (probe.passed() || !std::ranges::all_of(probe.runs, holds)) return "";
  const RunResult& worst = worst_run(probe.runs);
  if (worst.wrong_divergences() == 0)
    return printable(", but fails " + worst.gates[deciding_gate(worst)].check);
  const auto surprise = std::ranges::find(worst.divergences, false, &Divergence::expected);
  return printable(surprise == worst.divergences.end()
                       ? ", but lacks the expected " + worst.missing_divergences.front()
                       : ", but diverges: " + surprise->name);
}

std::string probe_table(const KeyRange& range, const LimitAnswer& answer,
                        const RunResult& telling) {
  const std::size_t gate = deciding_gate(telling);
  const std::string key = printable(range.key);
  std::size_t width = display_width(key);
  for (const LimitProbe& probe : answer.probes)
    width = std::max(width, range.spell(probe.value).size());
  const auto row = [&](std::string_view value, std::string_view failed, std::string_view measured) {
    return fmt::format("{:>{}}  {:>12}  {}\n", value, width, failed, measured);
  };
  std::string table = row(key, "failed seeds", printable(telling.gates[gate].check));
  table += std::string(display_width(table) - 1, '-') + '\n';
  for (const LimitProbe& probe : answer.probes) {
    table +=
        row(range.spell(probe.value), probe.passed() ? "none" : std::to_string(probe.failures()),
            spread_of(probe, gate) + other_cause(probe, gate));
  }
  return table;
}

/// "hold at 9.7% and fail at 9.8%".
std::string turn_words(const KeyRange& range, const LimitAnswer& answer, std::size_t turn) {
  const LimitProbe& below = answer.probes[turn - 1];
  return fmt::format("{} at {} and {} at {}", below.passed() ? "hold" : "fail",
                     range.spell(below.value), below.passed() ? "fail" : "hold",
                     range.spell(answer.probes[turn].value));
}

std::vector<std::string> conclusion(const LimitQuestion& question, const LimitAnswer& answer) {
  const KeyRange& range = question.range;
  std::string subject = range.key;
  for (const auto& [key, value] : question.swept) {
    subject += fmt::format("{}{}={}", subject == range.key ? " with " : ", ", key, value);
  }
  const std::vector<std::size_t> turns = answer.turns();
  if (turns.empty()) {
    return {fmt::format("no limit of {}: the gates {} from {} to {}", subject,
                        answer.always_fails() ? "fail at every value tried" : "never fail",
                        range.spell(answer.probes.front().value),
                        range.spell(answer.probes.back().value))};
  }
  if (turns.size() == 1)
    return {fmt::format("limit of {}: the gates {}", subject, turn_words(range, answer, turns[0]))};
  std::vector lines{fmt::format("no single limit of {}: the response is not monotonic", subject)};
  for (const std::size_t turn : turns)
    lines.push_back("  the gates " + turn_words(range, answer, turn));
  lines.emplace_back("If that is chance, a longer duration steadies it.");
  return lines;
}

}  // namespace

FoundLimit found_limit(const LimitQuestion& question, const LimitAnswer& answer) {
  FoundLimit found{.key = question.range.key, .params = question.swept};
  for (const std::size_t turn : answer.turns()) {
    const double below = answer.probes[turn - 1].value;
    const double above = answer.probes[turn].value;
    found.turns.push_back(answer.probes[turn].passed() ? LimitTurn{above, below}
                                                       : LimitTurn{below, above});
  }
  if (!answer.probes.empty()) found.conclusion = conclusion(question, answer);
  if (answer.interrupted) {
    found.conclusion.push_back("partial: the search was interrupted after " +
                               counted(answer.probes.size(), "value"));
  }
  return found;
}

std::string limit_summary(const LimitQuestion& question, const LimitAnswer& answer,
                          const SummaryStyle& style) {
  std::string closing = limit_lines({found_limit(question, answer)});
  if (answer.probes.empty()) return closing;
  const KeyRange& range = question.range;
  const LimitProbe* failure = telling_failure(answer);
  const RunResult& telling = failure ? worst_run(failure->runs) : answer.probes[0].runs[0];
  std::string text = heading(fmt::format("{}: {} from {} to {}, {} at each value", telling.scenario,
                                         range.key, range.spell(range.low), range.spell(range.high),
                                         counted(question.seeds, "seed")),
                             style) +
                     '\n' + probe_table(range, answer, telling) + '\n';
  if (failure) {
    text +=
        heading(fmt::format("At {}, seed {}", range.spell(failure->value), telling.seed), style) +
        run_verdict(telling, style) + '\n';
  }
  return text + closing;
}

}  // namespace laglab
