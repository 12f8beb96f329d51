#include <fmt/core.h>

#include "report/search_summary.hpp"
#include "report/text.hpp"
#include "scenario/link_values.hpp"
#include "scenario/values.hpp"
#include "study/hunt_tree.hpp"

namespace laglab {

namespace {

std::string failure_words(const Failure& failure) {
  if (failure.is_divergence) return "divergence " + failure.name;
  return "gate " + failure.name + (failure.scope.empty() ? "" : " for " + failure.scope);
}

/// "60s, 4 clients, 3 events".
std::string size_words(const ScenarioSource& source) {
  const Scenario scenario = build_scenario(source);
  return fmt::format("{}, {}, {}", spell_time(scenario.duration),
                     counted(scenario.clients.size(), "client"),
                     counted(scenario.events.size(), "event"));
}

std::string skipped_draws(const HuntAnswer& answer) {
  std::string text;
  if (answer.refused > 0) {
    text += fmt::format("skipped {} whose values do not go together, such as:\n  {}\n",
                        counted(answer.refused, "draw"), printable(answer.refusal));
  }
  if (answer.unjudged > 0) {
    text +=
        fmt::format("passed over {} in which a gate had no samples or a client no chance to join\n",
                    counted(answer.unjudged, "run"));
  }
  return text;
}

std::string no_find(const HuntQuestion& question, const HuntAnswer& answer) {
  std::string text = "no failure in " + counted(answer.runs, "run");
  if (!answer.interrupted) {
    text += fmt::format(", seeds {} to {}", question.first_seed,
                        question.first_seed + (question.seeds - 1));
  }
  if (build_scenario(question.base).gates.empty())
    text += "; no gates, so only divergences counted";
  return text + (answer.interrupted ? "\npartial: the hunt was interrupted\n" : "\n");
}

}  // namespace

std::string hunted_scenario(const HuntAnswer& answer, const std::string& path) {
  const Specimen& smallest = answer.shrunk.value().specimen;
  const ScenarioSource moved{path,
                             with_paths_moved(*smallest.source.root, smallest.source.file, path)};
  return fmt::format("{}{}. It fails with {}.\n{}", hunted_mark,
                     answer.interrupted ? ", and only partly shrunk" : "",
                     printable(failure_words(smallest.failure)), source_yaml(moved));
}

std::string hunt_summary(const HuntQuestion& question, const HuntAnswer& answer,
                         const std::string& path, const SummaryStyle& style) {
  if (!answer.found || !answer.shrunk) return skipped_draws(answer) + no_find(question, answer);
  const Specimen& smallest = answer.shrunk->specimen;
  std::string text =
      skipped_draws(answer) +
      heading(fmt::format("found {} at seed {}, after {}", failure_words(smallest.failure),
                          answer.found->run.seed, counted(answer.runs, "run")),
              style) +
      fmt::format("shrunk in {} from {} to {}\n", counted(answer.shrunk->steps, "step"),
                  size_words(answer.found->source), size_words(smallest.source));
  if (answer.interrupted) text += "partial: the shrinking was interrupted\n";
  if (path == "-") return text;
  RunResult run = smallest.run;
  run.file = path;
  return text + '\n' + printable_lines(source_yaml(smallest.source)) + '\n' +
         run_verdict(run, style);
}

}  // namespace laglab
