#include "report/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "catalog/parcel.hpp"
#include "metrics/errors.hpp"
#include "report/text.hpp"
#include "report/trace_events.hpp"
#include "scenario/limits.hpp"
#include "scenario/load.hpp"
#include "scenario/values.hpp"
#include "sim/interrupt.hpp"
#include "sim/isolation.hpp"

namespace laglab {

namespace {

Time window_end(std::string_view text, Time if_empty) {
  return text.empty() ? if_empty : read_time(text, {}, limits::duration);
}

void require_same_digest(const RunResult& run, const RunResult& again) {
  if (again.digest == run.digest) return;
  throw InputError(fmt::format(
      "cannot trace {}: simulated again, its digest is {:016x} instead of {:016x}; the result "
      "was edited or made by another version, so run the scenario again with --trace",
      run_title(run), again.digest, run.digest));
}

void note(const std::string& text) { std::fputs((printable(text) + '\n').c_str(), stderr); }

}  // namespace

TraceWindow parse_trace_window(std::string_view text) try {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) throw InputError("give FROM..TO, such as 20s..25s");
  const TraceWindow window{window_end(text.substr(0, dots), {}),
                           window_end(text.substr(dots + 2), never)};
  if (window.from >= window.to) throw InputError("it must end after it starts");
  return window;
} catch (const InputError& error) {
  throw InputError(fmt::format("--trace-window {}: {}", text, error.what()));
}

TraceWindow trace_run(const RunResult& run, TraceWindow window, std::size_t most_events,
                      const Sink& sink) {
  const std::string title = run_title(run);
  if (!run.settings) throw InputError(fmt::format("cannot trace {}: it has no settings", title));
  if (run.synctest_depth > 0)
    throw InputError(fmt::format("cannot trace {}: a sync test has no network", title));
  ScenarioSource source = read_scenario_text(*run.settings, "the settings of " + title);
  source.file = run.file;  // Paths in the settings are relative to it.
  Scenario scenario = build_scenario(source);
  // What led up to a crash is traced, without the crash.
  if (is_broken(run)) scenario.duration = scenario.tick_rate.time_of(run.divergences.front().tick);
  if (window.from >= scenario.duration) {
    throw InputError(fmt::format("--trace-window starts at {}, but {} lasts only {}",
                                 spell_time(window.from), title, spell_time(scenario.duration)));
  }
  const auto trace = [&](const Sink& output) {
    TraceEvents events(scenario, title, window, most_events, output);
    const RunResult again = simulate(scenario, run.seed, {.recorder = &events});
    if (!is_broken(run)) require_same_digest(run, again);
    return pack(events.finish(again));
  };
  try {
    return unpack<TraceWindow>(isolated(scenario, trace, sink));
  } catch (const WorkerFailure& failure) {
    throw InputError(fmt::format("cannot trace {}: simulated again, {}", title, failure.what()));
  }
}

void write_trace(const Result& result, const TraceWindow& window, const Sink& sink) {
  if (interrupt_requested) {
    note("no trace is written after an interrupt");
    throw Interrupted();
  }
  if (result.runs.empty()) throw InputError("--trace: the result holds no run to trace");
  const RunResult& run = worst_run(result.runs);
  if (run.live) throw InputError("--trace: a live run cannot be simulated again to trace it");
  if (result.runs.size() > 1) {
    note(fmt::format("tracing the worst of {} runs: {}", result.runs.size(), run_title(run)));
  }
  const TraceWindow covered = trace_run(run, window, most_trace_events, sink);
  if (covered.to == window.to) return;
  const std::string end = spell_time(std::chrono::floor<std::chrono::milliseconds>(covered.to));
  note(
      fmt::format("the trace stops at {0}, at its limit of {1} events; choose another part with "
                  "--trace-window, such as {0}..",
                  end, most_trace_events));
}

}  // namespace laglab
