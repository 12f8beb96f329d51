// The one description of the result file, from which both its writer and its reader follow.
#pragma once

#include <array>
#include <cmath>
#include <string_view>

#include "metrics/result.hpp"

namespace laglab::result_layout {

/// Rises when a reader of the old layout would misread the new one.
inline constexpr int format_version = 1;

inline constexpr std::array<std::string_view, 5> shift_names{"identical", "unclear", "better",
                                                             "worse", "changed"};

/// A 64-bit number as text, because many readers hold numbers as doubles.
template <int Base>
struct AsText {
  std::uint64_t& value;
};
using Decimal = AsText<10>;
using Hex = AsText<16>;

/// `null` stands for this instead of for NaN.
struct NullIs {
  double& value;
  double meaning;
};

/// Saved as its opposite.
struct Not {
  bool& value;
};

// `each(name, member)` is always there. `each(name, member, present)` may be left out.

void members(auto& each, ClientResult& client) {
  each("name", client.name);
  each("metrics", client.metrics);
}

void members(auto& each, GateResult& gate) {
  each("check", gate.check);
  each("passed", gate.passed);
  each("value", gate.value);
  each("client", gate.client);
  each("scope", gate.scope);
  each("expected_to_fail", gate.expected_to_fail, gate.expected_to_fail);
}

void members(auto& each, Divergence& divergence) {
  each("name", divergence.name);
  each("tick", divergence.tick);
  each("client", divergence.client);
  each("field", divergence.field);
  each("message", divergence.message);
  each("expected", divergence.expected, divergence.expected);
}

void members(auto& each, Series& series) {
  each("metric", series.metric);
  each("values", series.values);
}

void members(auto& each, Curve& curve) {
  each("metric", curve.metric);
  each("values", curve.values);
}

void members(auto& each, Path& path) {
  each("start", path.start_seconds);
  each("step", path.seconds_per_point);
  each("predicted", path.predicted);
  each("actual", path.actual);
}

void members(auto& each, ClientDetail& client) {
  each("name", client.name);
  each("series", client.series);
  each("path", client.path);
}

void members(auto& each, FaultWindow& fault) {
  each("start", fault.start_seconds);
  each("end", fault.end_seconds);
  each("event", fault.event);
}

void members(auto& each, Detail& detail) {
  each("duration", detail.duration_seconds);
  each("warmup", detail.warmup_seconds);
  each("step", detail.step_seconds);
  each("faults", detail.faults);
  each("room", detail.room);
  each("clients", detail.clients);
  each("curves", detail.curves);
}

void members(auto& each, RunResult& run) {
  each("scenario", run.scenario);
  each("source", run.source, !run.source.empty());
  // Only a failure needs the command that reproduces it, and a path says nothing about a run.
  // The exceptions are traces and code, whose paths in the settings are relative to the file.
  const bool has_paths = run.settings && run.settings->find(R"("trace":{)") != std::string::npos;
  each("file", run.file, !run.passed || has_paths || run.runs_code());
  each("seed", Decimal{run.seed});
  each("params", run.params);
  each("settings", run.settings);
  each("synctest_depth", run.synctest_depth, run.synctest_depth > 0);
  each("passed", run.passed);
  each("reproducible", Not{run.live}, run.live);
  each("notes", run.notes, !run.notes.empty());
  each("digest", Hex{run.digest});
  each("metrics", run.metrics);
  each("clients", run.clients);
  each("gates", run.gates);
  each("divergences", run.divergences);
  each("missing_divergences", run.missing_divergences, !run.missing_divergences.empty());
  each("advice", run.advice, !run.advice.empty());
  each("detail", run.detail, run.detail != nullptr);
}

void members(auto& each, Shard& shard) {
  each("index", shard.index);
  each("count", shard.count);
  each("study", Hex{shard.study});
  each("study_runs", shard.study_runs);
}

void members(auto& each, Regression& regression) {
  each("variant", regression.variant);
  each("seed", Decimal{regression.seed});
  each("metric", regression.metric);
  each("client", regression.client);
  each("baseline", regression.baseline);
  each("value", regression.value);
  each("allowed", regression.allowed);
}

void members(auto& each, BaselineVerdict& verdict) {
  each("file", verdict.file);
  each("passed", verdict.passed);
  each("runs_compared", verdict.runs_compared);
  each("regressions", verdict.regressions);
  each("mismatches", verdict.mismatches);
}

void members(auto& each, MetricShift& shift) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  each("metric", shift.metric);
  each("shift", shift.shift);
  each("base", shift.base);
  each("value", shift.value);
  each("change", shift.change);
  const bool has_change = !std::isnan(shift.change);
  each("low", NullIs{shift.low, has_change ? -infinity : no_samples});
  each("high", NullIs{shift.high, has_change ? infinity : no_samples});
  each("p", shift.p);
  each("worst_seed", Decimal{shift.worst_seed});
  each("one_sided", shift.one_sided, shift.one_sided > 0);
}

void members(auto& each, Contrast& contrast) {
  each("base", contrast.base);
  each("other", contrast.other);
  each("seeds", contrast.seeds);
  each("seeds_needed", contrast.seeds_needed);
  each("metrics", contrast.metrics);
}

void members(auto& each, LimitTurn& turn) {
  each("holds_at", turn.holds_at);
  each("fails_at", turn.fails_at);
}

void members(auto& each, FoundLimit& limit) {
  each("key", limit.key);
  each("params", limit.params);
  each("turns", limit.turns);
  each("conclusion", limit.conclusion);
}

/// After "format", "version" and "passed", and before "runs".
void members(auto& each, Result& result) {
  each("partial", result.partial, result.partial);
  each("shard", result.shard, result.shard.has_value());
  each("baseline", result.baseline, result.baseline.has_value());
  each("contrasts", result.contrasts, !result.contrasts.empty());
  each("limits", result.limits, !result.limits.empty());
}

}  // namespace laglab::result_layout
