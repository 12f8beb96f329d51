#include <fmt/core.h>

#include "cli/console.hpp"
#include "determinism/bisect.hpp"
#include "report/text.hpp"

namespace laglab {

namespace {

std::string title_of(const ReplayReader& replay, Tick ticks, const SummaryStyle& style) {
  return heading(
      fmt::format("{}: {} of {}", replay.path(), counted(ticks, "tick"), replay.header().origin),
      style);
}

/// Prints how they part, or else `agreement`.
ExitStatus conclude(const ReplayVerdict& found, const std::string& agreement,
                    const SummaryStyle& style) {
  print("\n" + marked_line(found.agrees(), found.agrees() ? agreement : found.finding, style));
  if (found.agrees()) return ExitStatus::passed;
  for (const std::string& detail : found.details) print(detail_line(detail));
  return ExitStatus::failed;
}

ExitStatus verify(ReplayReader& replay, const SummaryStyle& style) {
  const ReplayVerdict found = verify_replay(replay);
  print(title_of(replay, found.first_ticks, style));
  return conclude(found, "this build gives the same state on every tick", style);
}

ExitStatus bisect(ReplayReader& first, ReplayReader& second, const SummaryStyle& style) {
  const ReplayVerdict found = bisect_replays(first, second);
  print(title_of(first, found.first_ticks, style) + title_of(second, found.second_ticks, style));
  if (first.header().setup != second.header().setup) {
    print("\n" + note_line("their games are set up differently:", style) +
          detail_line(first.header().setup) + detail_line(second.header().setup));
  }
  const Tick shared = std::min(found.first_ticks, found.second_ticks);
  return conclude(
      found, fmt::format("they agree on the {} that both have", counted(shared, "tick")), style);
}

ExitStatus replay(const Invocation& invocation) {
  const SummaryStyle style = summary_style(invocation);
  ReplayReader first(invocation.operands.front());
  if (invocation.operands.size() == 1) return verify(first, style);
  ReplayReader second(invocation.operands.back());
  return bisect(first, second, style);
}

}  // namespace

CommandSpec replay_command() {
  return {"replay",
          "Verify a replay against this build, or find where two replays part",
          {"laglab run rollback.yaml --record match.replay && laglab replay match.replay",
           "laglab replay gcc.replay clang.replay"},
          {"FILE", "One replay to verify, or two to compare", true, 2},
          {},
          replay};
}

}  // namespace laglab
