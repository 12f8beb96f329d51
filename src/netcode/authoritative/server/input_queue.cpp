#include "netcode/authoritative/server/input_queue.hpp"

namespace laglab {

namespace {

/// In queue mode a command may run this much before its tick: enough for jitter never to make one
/// wait, and all the head start that a fast clock can ever gain.
constexpr Time earliest_command = 100ms;

}  // namespace

InputQueue::InputQueue(const RoomFormat& format)
    : format_(format),
      early_ticks_(format.settings.input_mode == InputMode::queue
                       ? format.tick_rate.ticks_covering(earliest_command) +
                             format.input_messages.longest_gap()
                       : 0),
      late_ticks_(format.settings.input_mode == InputMode::queue
                      ? format.tick_rate.tick_at(format.settings.command_credit)
                      : 0),
      numbers_(format.history_ticks + late_ticks_ + max_input_frames, -1),
      frames_(numbers_.size(), format.schema.input.size()),
      decoded_(4, format.schema.input.size()),
      held_(format.schema.input.size()) {}

void InputQueue::read(BitReader& reader, const InputHeader& header, Time arrival, Tick tick) {
  const InputNumber oldest = header.newest - header.older_count;
  if (header.older_count >= max_input_frames || oldest < 0) return;
  if (!next_) {
    next_ = std::clamp(oldest, tick, tick + format_.history_ticks);
    complete_ = *next_ - 1;
  }
  // The last message before a snapshot tends to be a quick one and the first after it a slow one.
  // Sampling each in turn keeps the measured delay unbiased.
  if (!sample_ || samples_last_) sample_ = {header.newest, arrival};

  // Late inputs are still read, because how late they were is what the client steers by.
  complete_ = std::max(complete_, *next_ - max_input_frames);
  const RowCodec& codec = format_.input_codec;
  for (InputNumber number = header.newest; number >= oldest && number > complete_; --number) {
    const Row input = decoded_[number];
    if (number == header.newest) {
      codec.read_whole(reader, input);
    } else {
      codec.read_delta(reader, input, decoded_[number + 1],
                       number + 1 < header.newest ? decoded_[number + 2] : Row{});
    }
    if (!reader.ok()) return;
    keep(number, input, arrival);
  }
  while (has(complete_ + 1)) ++complete_;
}

void InputQueue::keep(InputNumber number, ConstRow input, Time arrival) {
  if (has(number) || number >= *next_ - max_input_frames + numbers_.size()) return;
  numbers_[number] = number;
  copy_row(input, frames_[number]);
  newest_ = std::max(newest_, number);
  if (!slowest_ || spare({number, arrival}) < spare(*slowest_)) slowest_ = {number, arrival};
}

std::optional<Command> InputQueue::take(Tick tick) {
  const InputNumber number = *next_;
  if (number > tick + early_ticks_) return std::nullopt;
  const bool is_here = has(number);
  // A message holds a run of numbers, so one that was overtaken is most likely lost.
  if (!is_here && number > tick - late_ticks_ && newest_ < number) return std::nullopt;

  begun_ = true;
  ++*next_;
  if (is_here) {
    format_.hold(frames_[number], held_);
    return Command{number, frames_[number], frames_[number]};
  }
  last_missed_ = number;
  return Command{number, {}, format_.settings.input_mode == InputMode::tick ? held_ : ConstRow{}};
}

Time InputQueue::spare(const Arrival& arrival) const {
  return format_.tick_rate.time_of(arrival.number) - arrival.time;
}

void InputQueue::give_receipts(SnapshotHeader& header) {
  const Time now = format_.tick_rate.time_of(header.tick);
  const auto receipt = [&](const Arrival& arrival) {
    const Time age = std::max(Time{}, now - arrival.time);
    return Receipt{arrival.number, (age + receipt_step - 1ns) / receipt_step};
  };
  if (sample_) header.sample = receipt(*sample_);
  // Only `auto` slack uses the tail, and a quarter of a tick is within the margin that it keeps.
  const NetcodeSettings& settings = format_.settings;
  if (slowest_ && settings.input_mode == InputMode::tick && !settings.input_slack &&
      (!sample_ || spare(*slowest_) < spare(*sample_) - format_.tick_rate.period() / 4)) {
    header.slowest = receipt(*slowest_);
  }
  samples_last_ = !samples_last_;
  sample_.reset();
  slowest_.reset();
}

}  // namespace laglab
