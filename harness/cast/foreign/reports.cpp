#include "cast/foreign/reports.hpp"

#include <fmt/core.h>

#include "cast/foreign/guest.hpp"
#include "metrics/registry.hpp"

namespace laglab::foreign {

namespace {

/// Numbers for bodies that are not players. Each costs a little on every tick.
constexpr int other_bodies = 256;
/// A tenth of the least correction that counts by default, and 32 bits of it span 200 km each way.
constexpr double metres_a_unit = 1e-4;
constexpr double furthest = 200'000;
constexpr double highest_word = UINT32_MAX;

struct Value {
  std::string_view name;
  double lowest = 0;
  double highest = highest_word;
  bool is_whole = true;
  /// `highest` is counted from the number of clients.
  bool grows_with_room = false;
};

struct ReportKind {
  std::string_view name;
  std::size_t required;
  std::vector<Value> values;
};

/// In the order of `laglab_report`.
const std::vector<ReportKind>& report_kinds() {
  static const std::vector<ReportKind> kinds = [] {
    const Value input{"INPUT"};
    const Value tick{"TICK"};
    const Value body{"BODY", 0, other_bodies - 1, true, true};
    const Value x{"X", -furthest, furthest, false};
    const Value y{"Y", -furthest, furthest, false};
    const Value z{"Z", -furthest, furthest, false};
    const Value life{"LIFE"};
    return std::vector<ReportKind>{
        {"pressed", 1, {input}},
        {"predicted", 4, {input, x, y, z, life}},
        {"shown", 1, {input}},
        {"ran", 6, {{"CLIENT", 0, -1, true, true}, input, {"MISSED", 0, 1}, x, y, z, life}},
        {"reconciled", 3, {input, {"METRES", 0, 4 * furthest, false}, {"SNAPPED", 0, 1}}},
        {"took", 1, {tick}},
        {"placed", 5, {tick, body, x, y, z, life}},
        {"drew", 5, {{"TICK", -highest_word, highest_word, false}, body, x, y, z, life}},
        {"checksum", 2, {tick, {"HASH", INT32_MIN}}},
        {"frame", 2, {{"STALLED", 0, 1}, {"ROLLED_BACK"}}},
        {"rtt", 1, {{"NANOSECONDS", 0, 1e18, false}}}};
  }();
  return kinds;
}

template <class... Kinds>
constexpr ReportSet needs(Kinds... kinds) {
  return (0U | ... | (1U << kinds));
}

/// No reports bring such a metric.
constexpr ReportSet out_of_reach = ~0U;

struct Source {
  std::string_view start_of_name;
  ReportSet reports;
};

/// The first that fits applies.
constexpr auto sources = std::to_array<Source>({
    {"link.", needs()},
    {"bandwidth.", needs()},
    {custom_prefix, needs()},
    {"prediction.", needs(LAGLAB_PREDICTED, LAGLAB_RAN)},
    {"corrections.cause.", out_of_reach},
    {"corrections.", needs(LAGLAB_RECONCILED)},
    {"inputs.latency.", needs(LAGLAB_PRESSED, LAGLAB_RAN)},
    {"inputs.response.", needs(LAGLAB_PRESSED, LAGLAB_SHOWN)},
    {"inputs.", needs(LAGLAB_RAN)},
    {"snapshots.gap.", needs(LAGLAB_TOOK)},
    {"snapshots.rate", needs(LAGLAB_TOOK)},
    {"snapshots.bytes.", needs(LAGLAB_TOOK)},
    {"rtt.", needs(LAGLAB_RTT)},
    {"interpolation.delay.", needs(LAGLAB_TOOK, LAGLAB_DREW)},
    {"interpolation.extrapolated", needs(LAGLAB_TOOK, LAGLAB_DREW)},
    {"interpolation.warp.", needs(LAGLAB_DREW)},
    {"interpolation.error.", needs(LAGLAB_PLACED, LAGLAB_DREW)},
    {"interpolation.discontinuities.", out_of_reach},
    {"interpolation.discontinuities", needs(LAGLAB_PLACED, LAGLAB_DREW)},
    {"interpolation.frozen", needs(LAGLAB_PLACED, LAGLAB_DREW)},
    {"stalls.", needs(LAGLAB_FRAME)},
    {"rollback.count", needs(LAGLAB_FRAME)},
    {"rollback.depth.", needs(LAGLAB_FRAME)},
});

ReportSet reports_for(std::string_view metric, bool has_server) {
  if (metric.starts_with("recovery."))
    return needs(LAGLAB_PRESSED, LAGLAB_RAN, has_server ? LAGLAB_TOOK : LAGLAB_FRAME);
  for (const Source& source : sources) {
    if (metric.starts_with(source.start_of_name)) return source.reports;
  }
  return out_of_reach;
}

/// Empty when nothing that the code could call is missing.
std::string why_unmeasured(const std::string& metric, ReportSet needed, ReportSet made,
                           bool is_library) {
  if (needed == out_of_reach) {
    return fmt::format("{} is not measured for your own netcode; gate a custom metric", metric);
  }
  if (metric.starts_with(custom_prefix)) {
    return fmt::format("{} has no samples: the code never called `{}` with that name", metric,
                       is_of_samples(metric) ? "sample" : "count");
  }
  std::string missing;
  for (int kind = 0; kind < std::ssize(report_kinds()); ++kind) {
    if ((needed & ~made & needs(kind)) == 0) continue;
    missing += fmt::format("{}`{}{}`", missing.empty() ? "" : " or ", is_library ? "laglab_" : "",
                           report_name(kind));
  }
  return missing.empty()
             ? ""
             : fmt::format("{} has no samples: the code never reported {}", metric, missing);
}

}  // namespace

GameSchema reported_schema(const Schema& input, int clients) {
  constexpr unsigned axis = flag::position | flag::is_signed;
  const Schema body{"body",
                    {{"x", 32, axis, metres_a_unit},
                     {"y", 32, axis, metres_a_unit},
                     {"z", 32, axis, metres_a_unit},
                     {"life", 32, flag::life}}};
  return {input, {{body, clients + other_bodies}}};
}

std::optional<int> find_report(std::string_view name) {
  const auto& kinds = report_kinds();
  const auto found = std::ranges::find(kinds, name, &ReportKind::name);
  if (found == kinds.end()) return std::nullopt;
  return static_cast<int>(found - kinds.begin());
}

std::string_view report_name(int kind) { return report_kinds()[kind].name; }

ReportValues checked_report(int kind, std::span<const double> values, int clients) {
  if (kind < 0 || kind >= std::ssize(report_kinds()))
    throw Misbehaviour("bad_report", fmt::format("there is no report of kind {}", kind));
  const auto& [name, required, wanted] = report_kinds()[kind];
  if (values.size() < required || values.size() > wanted.size()) {
    std::string usage(name);
    for (std::size_t index = 0; index < wanted.size(); ++index)
      usage += fmt::format(fmt::runtime(index < required ? " {}" : " [{}]"), wanted[index].name);
    throw Misbehaviour("bad_report",
                       fmt::format("it gave {} values for `{}`", values.size(), usage));
  }
  ReportValues checked{};
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Value& range = wanted[index];
    const double value = checked[index] = values[index];
    const double highest = range.highest + (range.grows_with_room ? clients : 0);
    if (value >= range.lowest && value <= highest &&
        (!range.is_whole || value == std::floor(value)))
      continue;
    throw Misbehaviour(
        "bad_report",
        fmt::format("it reported `{}` with {} = {}, which must be a {}number from {} to {}", name,
                    range.name, std::isnan(value) ? "NaN" : fmt::format("{}", value),
                    range.is_whole ? "whole " : "", range.lowest, highest));
  }
  return checked;
}

void void_unreported(ReportSet made, bool has_server, const Scenario& scenario, RunResult& result) {
  const std::vector<std::string>& names = *result.metrics.names;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if ((reports_for(names[index], has_server) & ~made) == 0) continue;
    result.metrics.values[index] = no_samples;
    for (ClientResult& client : result.clients) client.metrics.values[index] = no_samples;
  }
  for (const Gate& gate : scenario.gates) {
    if (!std::isnan(result.metrics[gate.metric])) continue;
    std::string why = why_unmeasured(gate.metric, reports_for(gate.metric, has_server), made,
                                     scenario.model_code->command.empty());
    if (!why.empty() && std::ranges::count(result.advice, why) == 0)
      result.advice.push_back(std::move(why));
  }
}

}  // namespace laglab::foreign
