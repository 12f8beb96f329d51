#include "netcode/peer/input_table.hpp"

namespace laglab::peer {

namespace {

/// A round trip is usually under 8 ticks.
constexpr unsigned repeats_order = 2;

}  // namespace

InputTable::InputTable(const PeerContext& context)
    : context_(context),
      width_(frame_width(context.game.schema())),
      one_shot_fields_(context.game.schema().input.with(flag::one_shot)),
      rows_(2 * kept_peer_ticks, width_ * context.game.schema().slots()),
      repeats_(rows_.size()),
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
  if (has_ended(slot) || tick >= prepared_ + kept_peer_ticks - most_peer_ticks) return false;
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
    const bool changes = tick < count(slot) && writer.bytes().size() < run_bytes;
    writer.write_flag(changes);
    if (!changes) return;
    context_.frame_codec.write_delta(writer, frame(slot, tick), frame(slot, tick - 1));
  }
}

bool InputTable::read_run(BitReader& reader, Slot slot, Tick first) {
  const bool is_kept = first >= 0 && first > count(slot) - kept_peer_ticks;
  for (Tick tick = first; is_kept; ++tick) {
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
