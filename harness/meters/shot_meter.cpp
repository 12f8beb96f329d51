#include "meters/shot_meter.hpp"

namespace laglab {

namespace {

/// Far more than a server keeps for resending and a link holds.
constexpr std::size_t most_awaited = 1 << 16;

bool is_same_spot(const std::optional<Hit>& a, const std::optional<Hit>& b) {
  return a && b ? a->victim == b->victim && a->part == b->part : !a && !b;
}

}  // namespace

void ShotMeter::aimed(InputNumber number, std::optional<Hit> hit) {
  if (!aimed_) aimed_.emplace(span_);
  (*aimed_)[number] = {number, hit};
}

void ShotMeter::ran(const ShotRun& shot) {
  ++tally_.fired;
  tally_.hit += shot.wounded ? 1 : 0;
  tally_.too_late += shot.hit && !shot.wounded ? 1 : 0;
  tally_.kills += shot.killed ? 1 : 0;
  tally_.clamped += shot.clamped ? 1 : 0;
  tally_.rewind.add(to_seconds(shot.rewind));
  if (!aimed_ || (*aimed_)[shot.number].number != shot.number) return;
  ++tally_.compared;
  tally_.disagreed += is_same_spot((*aimed_)[shot.number].hit, shot.hit) ? 0 : 1;
}

void ShotMeter::event_sent(const GameEvent& event) {
  if (awaited_.size() == most_awaited) lose_oldest_event();
  awaited_.push_back({event, run_.time_of(event.tick)});
}

void ShotMeter::lose_oldest_event() {
  tally_.events_lost += awaited_.front().happened >= run_.warmup ? 1 : 0;
  awaited_.pop_front();
}

/// Events take effect in order, so those that this one has passed never will.
void ShotMeter::event_taken(const GameEvent& event) {
  std::size_t passed = 0;
  while (passed < awaited_.size() && awaited_[passed].event != event) ++passed;
  if (passed == awaited_.size()) {
    subject_.diverge({"event_mismatch", event.tick, "",
                      "the client took an event twice, or one that the server did not send"});
    return;
  }
  for (; passed > 0; --passed) lose_oldest_event();
  const Time happened = awaited_.front().happened;
  if (happened >= run_.warmup) tally_.event_latency.add(to_seconds(run_.arrival - happened));
  awaited_.pop_front();
}

}  // namespace laglab
