#include "report/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "metrics/gate.hpp"
#include "metrics/registry.hpp"
#include "metrics/variants.hpp"
#include "report/client_table.hpp"
#include "report/proxy_table.hpp"
#include "report/text.hpp"
#include "report/verdicts.hpp"

namespace laglab {

namespace {

// One fault often breaks the same check for every client or seed, and the first few say it all.
constexpr std::size_t most_listed = 10;
// Where the text after "pass" or "FAIL" starts.
constexpr std::size_t indent = 6;

std::string divergence_lines(const Divergence& divergence, const SummaryStyle& style) {
  std::string text = fmt::format("divergence {} at tick {}", divergence.name, divergence.tick);
  if (!divergence.client.empty()) text += ", client " + divergence.client;
  if (!divergence.field.empty()) text += ", field " + divergence.field;
  if (divergence.expected) text += ", as expected";
  return marked_line(divergence.expected, text, style) +
         (divergence.message.empty() ? "" : detail_line(divergence.message));
}

std::string gate_lines(const GateResult& gate, const SummaryStyle& style) {
  const Gate parsed = parse_gate(gate.check);
  const Unit unit = find_metric(parsed.metric)->unit;
  const std::string check = gate.check + (gate.scope.empty() ? "" : " for " + gate.scope);
  std::string value = format_quantity(gate.value, unit);
  if (gate.passed && !gate.expected_to_fail) {
    const std::string found = gate.client.empty() ? value : "worst " + value + ", " + gate.client;
    return marked_line(true, fmt::format("{} ({})", check, found), style);
  }
  std::string limit = format_quantity(parsed.limit, unit);
  if (std::isnan(gate.value)) {
    value = "no samples";
  } else if (value == limit && gate.value != parsed.limit) {
    // Rounding must not make a failure look like a tie.
    value = spell_quantity(gate.value, unit);
    limit = spell_quantity(parsed.limit, unit);
  }
  const std::string whose = gate.client.empty() ? "over the room" : "worst client " + gate.client;
  return marked_line(gate.is_as_expected(),
                     gate.expected_to_fail ? check + ": " + expectation_text(gate) : check, style) +
         detail_line(fmt::format("measured {}, limit {}, {}", value, limit, whose));
}

/// The options to try get a line of their own, so that they can be pasted.
std::string advice_lines(std::string_view advice, const SummaryStyle& style) {
  const std::size_t options = advice.find("try --set ");
  return note_line(advice.substr(0, options == std::string_view::npos ? options : options - 1),
                   style) +
         (options == std::string_view::npos ? "" : detail_line(advice.substr(options)));
}

/// For a run whose scenario has `expect`; otherwise empty.
std::string expectation_line(const RunResult& run, const SummaryStyle& style) {
  std::size_t met = std::ranges::count(run.divergences, true, &Divergence::expected);
  std::size_t unexpected = run.divergences.size() - met;
  std::size_t unmet = run.missing_divergences.size();
  for (const GateResult& gate : run.gates) {
    if (gate.expected_to_fail) ++(gate.is_as_expected() ? met : unmet);
    if (!gate.expected_to_fail && !gate.passed) ++unexpected;
  }
  if (met + unmet == 0) return "";
  if (run.passed) {
    return fmt::format("{}: {}, and no other\n", inked("passed", Ink::green, style),
                       counted(met, "expected failure"));
  }
  return fmt::format("{}: {} did not happen, {}\n", inked("FAILED", Ink::red, style),
                     counted(unmet, "expected failure"), counted(unexpected, "unexpected failure"));
}

std::string closing_line(const RunResult& run, const SummaryStyle& style) {
  if (run.synctest_depth > 0) {
    if (!run.passed)
      return inked("FAILED", Ink::red, style) + ": " +
             counted(run.divergences.size(), "divergence") + " with no network\n";
    return fmt::format("{}: every tick came out the same in rollbacks of depth {}\n",
                       inked("passed", Ink::green, style), run.synctest_depth);
  }
  if (std::string line = expectation_line(run, style); !line.empty()) return line;
  if (run.is_ungated()) {
    return inked("no gates", Ink::yellow, style) + ": no limit was checked; no divergences\n";
  }
  const std::string gates = counted(run.gates.size(), "gate");
  if (run.passed) {
    return fmt::format("{}: {} held, no divergences\n", inked("passed", Ink::green, style), gates);
  }
  const auto broken = std::count_if(run.gates.begin(), run.gates.end(),
                                    [](const GateResult& gate) { return !gate.passed; });
  return fmt::format("{}: {}, {}\n", inked("FAILED", Ink::red, style),
                     run.gates.empty() ? "no gates" : fmt::format("{} of {} broken", broken, gates),
                     counted(run.divergences.size(), "divergence"));
}

}  // namespace

std::string inked(std::string_view text, Ink ink, const SummaryStyle& style) {
  if (!style.colour) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text);
}

std::string marked_line(bool passed, std::string_view text, const SummaryStyle& style) {
  return fmt::format("{}  {}\n",
                     passed ? inked("pass", Ink::green, style) : inked("FAIL", Ink::red, style),
                     wrapped(printable(text), indent, terminal_columns));
}

std::string detail_line(std::string_view text) {
  return std::string(indent, ' ') + wrapped(printable(text), indent, terminal_columns) + '\n';
}

std::string note_line(std::string_view text, const SummaryStyle& style) {
  return fmt::format("{}  {}\n", inked("note", Ink::yellow, style),
                     wrapped(printable(text), indent, terminal_columns));
}

std::string reproduce_command(const RunResult& run, const std::string& program) {
  const std::string file = run.file.starts_with('-') ? "./" + run.file : run.file;
  const std::string what =
      run.synctest_depth > 0
          ? fmt::format("synctest {} --depth {}", shell_quote(file), run.synctest_depth)
          : "run " + shell_quote(file);
  std::string command = fmt::format("{} {} --seed {}", shell_quote(program), what, run.seed);
  for (const auto& [key, value] : run.params) {
    if (key != "seed") command += " --set " + shell_quote(key + "=" + value);
  }
  return run.runs_code() ? command + " --allow-code" : command;
}

std::string run_verdict(const RunResult& run, const SummaryStyle& style) {
  std::string text;
  const std::size_t shown = std::min(run.divergences.size(), most_listed);
  for (std::size_t i = 0; i < shown; ++i) text += divergence_lines(run.divergences[i], style);
  if (shown < run.divergences.size()) {
    text += detail_line(
        fmt::format("and {} more; --json has them all", run.divergences.size() - shown));
  }
  for (const std::string& name : run.missing_divergences)
    text += marked_line(false, "divergence " + name + ": expected, but did not happen", style);
  for (const GateResult& gate : run.gates) text += gate_lines(gate, style);
  if (!text.empty()) text += '\n';
  text += closing_line(run, style);
  if (!run.passed && !run.live)
    text += "reproduce: " + reproduce_command(run, style.program) + '\n';
  for (const std::string& note : run_notes(run)) text += note_line(note, style);
  for (const std::string& advice : run.advice) text += advice_lines(advice, style);
  return text;
}

std::string heading(std::string_view text, const SummaryStyle& style) {
  return inked(wrapped(printable(text), 0, terminal_columns), Ink::bold, style) + '\n';
}

std::string run_summary(const RunResult& run, const SummaryStyle& style) {
  if (is_proxy_run(run)) {
    const auto flows = static_cast<std::size_t>(run.metrics["proxy.flows"]);
    return heading(run_title(run) + ": " + counted(flows, "flow"), style) + '\n' +
           proxy_table(run) + '\n' + run_verdict(run, style);
  }
  return heading(run_title(run) + ": " + counted(run.clients.size(), "client"), style) + '\n' +
         client_table(run) + '\n' + run_verdict(run, style);
}

std::string tally(const Result& result, const SummaryStyle& style) {
  std::size_t failed = 0;
  std::string failures;
  for (const RunResult& run : result.runs) {
    if (!run.passed && ++failed <= most_listed)
      failures += marked_line(false, run_title(run), style);
  }
  if (failed > most_listed)
    failures += detail_line(fmt::format("and {} more", failed - most_listed));
  return failures + inked(run_counts(result.runs), Ink::bold, style) + '\n';
}

}  // namespace laglab
