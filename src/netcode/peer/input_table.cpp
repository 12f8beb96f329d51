#include "netcode/peer/input_table.hpp"

namespace laglab::peer {

InputTable::InputTable(const PeerContext& context)
    : context_(context),
      width_(frame_width(context.game.schema())),
      one_shot_fields_(context.game.schema().input.with(flag::one_shot)),
      rows_(2 * kept_peer_ticks, width_ * context.game.schema().slots()),
      streams_(context.game.schema().slots()),
      nothing_(width_),
      decoded_(2, width_) {}

Tick InputTable::complete() const {
  Tick fewest = INT64_MAX;
  for (const Stream& stream : streams_) {
    if (!stream.has_ended) fewest = std::min(fewest, stream.count);
  }
  return fewest;
}

void InputTable::add(Slot slot, ConstRow frame) {
  Tick& tick = streams_[slot].count;
  if (tick >= prepared_ + kept_peer_ticks - most_peer_ticks) return;
  if (tick < prepared_) {
    const bool was_right = same_row(frame, place(slot, tick));
    context_.observer.judged_guess(was_right);
    if (!was_right) mark_wrong(tick);
  }
  copy_row(frame, place(slot, tick++));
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

void InputTable::write_run(BitWriter& writer, Slot slot, Tick first) const {
  for (Tick tick = first; tick < count(slot) && writer.bytes().size() < run_bytes; ++tick) {
    writer.write_flag(true);
    context_.frame_codec.write_delta(writer, frame(slot, tick), frame(slot, tick - 1));
  }
  writer.write_flag(false);
}

bool InputTable::read_run(BitReader& reader, Slot slot, Tick first) {
  if (first < 0 || first > count(slot) || first <= count(slot) - kept_peer_ticks) return false;
  copy_row(frame(slot, first - 1), decoded_[first - 1]);
  for (Tick tick = first; reader.read_flag(); ++tick) {
    context_.frame_codec.read_delta(reader, decoded_[tick], decoded_[tick - 1]);
    if (!reader.ok()) return false;
    if (tick == count(slot) && !has_ended(slot)) add(slot, decoded_[tick]);
  }
  return reader.ok();
}

}  // namespace laglab::peer
