#include "study/hunt.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <filesystem>
#include <fstream>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "report/search_summary.hpp"
#include "report/text.hpp"
#include "scenario/matrix.hpp"
#include "scenario/values.hpp"

namespace laglab {

namespace {

/// Finds a failure of one draw in 300 nearly every time, in under a minute for a small room.
constexpr std::uint64_t default_draws = 1000;

struct HuntOptions {
  PlanOptions plan{.seeds = default_draws};
  HuntBounds bounds;
  RunnerOptions runner;
  std::string out;
};

/// A hunt replaces only an earlier find, and never the one that it reads.
void refuse_unsafe_out(const std::string& path, const std::string& input) {
  if (path.empty() || path.starts_with("--")) {
    throw InputError(
        "hunt needs --out FILE for the scenario that it finds, or - for standard output");
  }
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return;
  std::string first_line;
  std::ifstream file(path);
  const bool is_users_own = std::getline(file, first_line) && !first_line.starts_with(hunted_mark);
  if (is_users_own || std::filesystem::equivalent(path, input, error)) {
    throw InputError(fmt::format("--out would overwrite '{}'; give it a path of its own", path));
  }
}

HuntAnswer hunt_with_progress(const HuntQuestion& question, RunnerOptions options) {
  ProgressBar bar;
  options.progress = std::ref(bar);
  return hunt(question, options,
              [&](int steps) { bar.show("found a failure; shrunk by " + counted(steps, "step")); });
}

ExitStatus run_hunt(const HuntOptions& options, const Invocation& invocation) {
  const ScenarioSource source = read_scenario_file(invocation.operands.front());
  const HuntQuestion question = hunt_question(source, options.plan, options.bounds);
  refuse_unsafe_out(options.out, source.file);
  const OutputFile out(options.out);
  const HuntAnswer answer = hunt_with_progress(question, options.runner);
  if (out.is_stdout()) {
    std::fputs(hunt_summary(question, answer, "-", {invocation.program}).c_str(), stderr);
  } else {
    print(hunt_summary(question, answer, options.out, summary_style(invocation)));
  }
  if (!answer.found) return ExitStatus::passed;
  out.write([&](const Sink& sink) { sink(hunted_scenario(answer, options.out)); });
  return ExitStatus::failed;
}

/// The option is named by the range's key, and the range's present ends are the default.
OptionSpec range_option(KeyRange& range, std::string_view meaning) {
  return {
      range.key, "LOW..HIGH",
      fmt::format("{} (default: {}..{})", meaning, range.spell(range.low), range.spell(range.high)),
      [&](const std::string& text) { range = parse_range(range.key, text); }};
}

}  // namespace

CommandSpec hunt_command() {
  const auto options = std::make_shared<HuntOptions>();
  HuntBounds& bounds = options->bounds;
  OptionSpec vary = vary_option(options->plan.axes);
  vary.placeholder = "KEY=LOW..HIGH";
  vary.meaning = "Draw a key from this range, or from A,B,C; may be repeated";
  return {
      "hunt",
      "Search random faults for a failure, and shrink it",
      {"laglab hunt scenario.yaml --out found.yaml",
       "laglab hunt scenario.yaml --out found.yaml --vary network.loss=0..5% --fault-kinds stall"},
      {"FILE", "The scenario to add faults to"},
      {{"--out", "FILE", "Where to write the small scenario; - for standard output",
        [&out = options->out](const std::string& path) { out = path; }},
       vary,
       set_option(options->plan.overrides),
       range_option(bounds.fault_count, "Timed faults in a run"),
       range_option(bounds.fault_length, "How long each lasts"),
       {"--fault-kinds", "A,B", "Draw only these, of " + join(fault_kind_names()),
        [&](const std::string& text) {
          bounds.fault_kinds = read_axis("--fault-kinds", text).values;
        }},
       {"--timed-only", "", "Keep the scenario's link between faults, so that every fault ends",
        [&](const std::string&) { bounds.timed_only = true; }},
       seed_option(options->plan.first_seed),
       seeds_option(options->plan.seeds),
       jobs_option(options->runner.jobs)},
      [options](const Invocation& invocation) { return run_hunt(*options, invocation); }};
}

}  // namespace laglab
