#include "netcode/authoritative/server/input_queue.hpp"

namespace laglab {

namespace {

/// In queue mode a command may run this much before its tick: enough for jitter never to make one
/// wait, and all the head start that a fast clock can ever gain.
constexpr Time earliest_command = 100ms;

/// A jump later than this is more of a surprise than a jump that never came.
constexpr Time latest_press = 500ms;

Tick early_ticks(const RoomFormat& format) {
  if (format.settings.input_mode == InputMode::tick) return 0;
  if (!format.settings.safeguards) return INT32_MAX;
  return format.tick_rate.ticks_covering(earliest_command) + format.input_messages.longest_gap();
}

}  // namespace

InputQueue::InputQueue(const RoomFormat& format)
    : format_(format),
      early_ticks_(early_ticks(format)),
      late_ticks_(format.settings.input_mode == InputMode::queue
                      ? format.tick_rate.tick_at(format.settings.command_credit)
                      : 0),
      numbers_(format.history_ticks + late_ticks_ + max_input_frames, -1),
      frames_(numbers_.size(), format.schema.input.size()),
      sights_(numbers_.size()),
      decoded_(4, format.schema.input.size()),
      held_(format.schema.input.size()),
      merged_(held_) {}

bool InputQueue::read(BitReader& reader, const InputHeader& header, Time arrival, Tick tick) {
  const InputNumber oldest = header.newest - header.older_count;
  if (header.older_count >= max_input_frames || oldest < 0) return false;
  if (!next_) {
    next_ = std::clamp(oldest, tick, tick + format_.history_ticks);
    complete_ = *next_ - 1;
    first_ = *next_;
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
    Sight sight;
    if (any_set(input, format_.aimed_fields)) read_message(reader, sight, number);
    if (!reader.ok()) return false;
    keep(number, input, sight, arrival);
  }
  while (has(complete_ + 1)) ++complete_;
  return true;
}

void InputQueue::keep(InputNumber number, ConstRow input, const Sight& sight, Time arrival) {
  if (has(number) || number >= *next_ - max_input_frames + numbers_.size()) return;
  numbers_[number] = number;
  copy_row(input, frames_[number]);
  sights_[number] = sight;
  newest_ = std::max(newest_, number);
  if (number < *next_ && number >= first_ && format_.settings.late_presses &&
      any_set(input, format_.one_shot_fields)) {
    late_presses_.insert(std::ranges::lower_bound(late_presses_, number, std::greater<>()), number);
  }
  if (!slowest_ || spare({number, arrival}) < spare(*slowest_)) slowest_ = {number, arrival};
}

Command InputQueue::take() {
  const InputNumber number = (*next_)++;
  begun_ = true;
  Command command{number};
  if (has(number)) {
    format_.hold(frames_[number], held_);
    command = {number, frames_[number], frames_[number], &sights_[number]};
  } else {
    last_missed_ = number;
    if (format_.settings.input_mode == InputMode::tick) command.input = held_;
  }
  if (!late_presses_.empty()) carry_press(command);
  return command;
}

/// One a tick, and never on top of another, so that two presses stay two. A shot is not carried:
/// it would be aimed at where its target no longer is.
void InputQueue::carry_press(Command& command) {
  const InputNumber oldest =
      command.number -
      std::min<Tick>(format_.tick_rate.tick_at(latest_press), max_input_frames - 1);
  while (!late_presses_.empty() && late_presses_.back() < oldest) late_presses_.pop_back();
  if (late_presses_.empty() || command.input.empty() ||
      any_set(command.input, format_.one_shot_fields)) {
    return;
  }
  copy_row(command.input, merged_);
  const ConstRow press = frames_[late_presses_.back()];
  late_presses_.pop_back();
  for (const std::size_t field : format_.one_shot_fields) {
    if (!format_.schema.input.fields()[field].has(flag::aimed)) merged_[field] = press[field];
  }
  command.input = merged_;
  last_missed_ = command.number;
}

void InputQueue::let_go() {
  if (!next_) return;
  std::fill(numbers_.begin(), numbers_.end(), -1);
  late_presses_.clear();
  first_ = *next_;
  newest_ = complete_ = *next_ - 1;
  sample_.reset();
  slowest_.reset();
  for (std::size_t field = 0; field < held_.size(); ++field) {
    if (!format_.schema.input.fields()[field].has(flag::angle)) held_[field] = 0;
  }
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
