#include "netcode/peer/input_table.hpp"

namespace laglab::peer {

namespace {

/// A round trip is usually under 8 ticks.
constexpr unsigned repeats_order = 2;

/// Seconds of a round trip. Past it, a change is merely coded again.
constexpr Tick most_coded_changes = 256;

/// With a delay of D and a window of W, no input comes more than 2D + W + 2 ticks early, and none
/// is asked for more than 2D + 3W + 2 ticks late. A spectator is tied by neither.
Tick ticks_to_keep(const PeerContext& context) {
  if (context.has_spectators) return 2 * kept_peer_ticks;
  const PeerSettings& settings = context.lobby.settings;
  return 4 * Tick{settings.input_delay.value_or(most_peer_ticks) + settings.max_rollback + 2};
}

}  // namespace

InputTable::InputTable(const PeerContext& context)
    : context_(context),
      width_(frame_width(context.game.schema())),
      one_shot_fields_(context.game.schema().input.with(flag::one_shot)),
      rows_(ticks_to_keep(context), width_ * context.game.schema().slots()),
      room_ahead_(rows_.size() / 2 -
                  (context.has_spectators ? most_peer_ticks : context.lobby.settings.max_rollback)),
      repeats_(rows_.size()),
      changes_(std::min(rows_.size(), most_coded_changes)),
      streams_(context.game.schema().slots()),
      nothing_(width_),
      decoded_(width_) {}

Tick InputTable::complete() const {
  Tick fewest = INT64_MAX;
  for (const Stream& stream : streams_) {
    if (!stream.has_ended) fewest = std::min(fewest, stream.count);
  }
  return fewest;
}

bool InputTable::add(Slot slot, ConstRow next) {
  Tick& tick = streams_[slot].count;
  if (has_ended(slot) || tick >= prepared_ + room_ahead_) return false;
  const std::uint32_t bit = 1U << slot;
  repeats_[tick] =
      same_row(next, frame(slot, tick - 1)) ? repeats_[tick] | bit : repeats_[tick] & ~bit;
  if (tick < prepared_) {
    const bool was_right = same_row(next, place(slot, tick));
    context_.observer.judged_guess(was_right);
    if (!was_right) mark_wrong(tick);
  }
  copy_row(next, place(slot, tick++));
  return true;
}

void InputTable::end(Slot slot) {
  streams_[slot].has_ended = true;
  if (count(slot) < prepared_) mark_wrong(count(slot));
}

void InputTable::hold(ConstRow frame, Row held) const {
  copy_row(frame, held);
  held[0] = static_cast<Word>(Presence::playing);
  for (const std::size_t field : one_shot_fields_) held[1 + field] = 0;
}

ConstRow InputTable::prepare(Tick tick) {
  for (Slot slot = 0; slot < slots(); ++slot) {
    if (tick < count(slot)) continue;
    if (has_ended(slot)) {
      copy_row(nothing_, place(slot, tick));
    } else {
      hold(frame(slot, count(slot) - 1), place(slot, tick));
    }
  }
  prepared_ = std::max(prepared_, tick + 1);
  return rows_[tick];
}

/// Most frames repeat the one before, so a run is stretches of those, each ended by a change.
void InputTable::write_run(BitWriter& writer, Slot slot, Tick first) const {
  for (Tick tick = first;; ++tick) {
    const Tick start = tick;
    while (tick < count(slot) && (repeats_[tick] >> slot & 1) != 0) ++tick;
    writer.write_number(static_cast<std::uint32_t>(tick - start), repeats_order);
    const bool changes = tick < count(slot) && writer.bytes().size() < most_run_bytes;
    writer.write_flag(changes);
    if (!changes) return;
    writer.append(coded_change(slot, tick));
  }
}

const BitWriter& InputTable::coded_change(Slot slot, Tick tick) const {
  Change& change = changes_[tick];
  if (change.tick != tick || change.slot != slot) {
    change.slot = slot;
    change.tick = tick;
    change.bits.clear();
    context_.frame_codec.write_delta(change.bits, frame(slot, tick), frame(slot, tick - 1));
  }
  return change.bits;
}

/// A frame that is already known is read only to get past it, so its base need not have been kept.
bool InputTable::read_run(BitReader& reader, Slot slot, Tick first) {
  const bool is_recent = first >= 0 && first > count(slot) - kept_peer_ticks;
  for (Tick tick = first; is_recent; ++tick) {
    const Tick end = tick + reader.read_number(repeats_order);
    const bool changes = reader.read_flag();
    if (!reader.ok()) break;
    while (tick <= count(slot) && count(slot) < end && add(slot, frame(slot, count(slot) - 1))) {
    }
    if (!changes) return true;
    tick = end;
    if (tick > count(slot)) break;
    context_.frame_codec.read_delta(reader, decoded_, frame(slot, tick - 1));
    if (reader.ok() && tick == count(slot)) add(slot, decoded_);
  }
  return false;
}

}  // namespace laglab::peer
