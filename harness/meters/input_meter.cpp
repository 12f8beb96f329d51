#include "meters/input_meter.hpp"

#include <fmt/core.h>

#include "core/prefetch.hpp"

namespace laglab {

InputMeter::InputMeter(Subject& subject, const MeterSetup& setup, RecoveryMeter& recovery)
    : subject_(subject),
      recovery_(recovery),
      correction_threshold_(setup.correction_threshold),
      input_(setup.schema.input),
      body_(setup.schema.body()),
      one_shot_fields_(input_.with(flag::one_shot)),
      entries_(setup.span),
      inputs_(setup.span, input_.size()) {}

void InputMeter::start_over() {
  std::fill(entries_.begin(), entries_.end(), Entry{});
  newest_shown_.reset();
}

std::optional<Time> InputMeter::pressed_at(InputNumber number) const {
  const Entry& entry = entries_[number];
  if (entry.number != number || entry.pressed == never) return std::nullopt;
  return entry.pressed;
}

InputMeter::Entry& InputMeter::entry_for(InputNumber number) {
  Entry& entry = entries_[number];
  if (entry.number != number) entry = {.number = number};
  return entry;
}

void InputMeter::pressed(InputNumber number, ConstRow input, std::int64_t carrier) {
  Entry& entry = entry_for(number);
  entry.pressed = run_.now;
  entry.carrier = carrier;
  prefetch(&entries_[number + 1]);
  copy_row(input, inputs_[number]);
  if (entry.actual) count_action(entry);
}

/// Once it has been pressed and its turn has come, so that those in flight at the end are left out.
void InputMeter::count_action(const Entry& entry) {
  if (run_.is_measuring() && any_set(inputs_[entry.number], one_shot_fields_))
    ++tally_.actions_pressed;
}

void InputMeter::predicted(InputNumber number, ConstRow body) {
  Entry& entry = entry_for(number);
  note(body, entry.predicted);
  if (entry.actual) compare(entry);
}

void InputMeter::shown(InputNumber newest) {
  // Presses made before there was a body to draw belong to joining, not to playing.
  const InputNumber first = std::max(newest_shown_.value_or(newest), newest - entries_.size()) + 1;
  for (InputNumber number = first; number <= newest; ++number) {
    const Entry& entry = entries_[number];
    if (entry.number == number && entry.pressed >= run_.warmup && entry.pressed != never) {
      tally_.input_response.add(to_seconds(run_.now - entry.pressed));
    }
  }
  newest_shown_ = std::max(newest, first - 1);
}

void InputMeter::ran(const InputRun& input_run) {
  if (input_run.number <= newest_run_) {
    run_.diverge_now(subject_.name, "input_ran_twice",
                     fmt::format("input {} ran after input {}", input_run.number, newest_run_));
    return;
  }
  newest_run_ = input_run.number;
  if (!subject_.is_present()) return;

  Entry& entry = entry_for(input_run.number);
  entry.ran = run_.now;
  if (run_.is_measuring()) {
    ++tally_.inputs_due;
    tally_.inputs_missed += input_run.input.empty() ? 1 : 0;
    tally_.actions_run +=
        !input_run.applied.empty() && any_set(input_run.applied, one_shot_fields_) ? 1 : 0;
  }
  if (entry.pressed != never) count_action(entry);
  if (!input_run.input.empty() && entry.pressed != never) {
    check_input(input_run);
    entry.ran_as_sent = true;
    if (!entry.predicted) recovery_.acted(entry.pressed);
    if (entry.pressed >= run_.warmup)
      tally_.input_latency.add(to_seconds(run_.now - entry.pressed));
  }
  note(input_run.body, entry.actual);
  if (entry.predicted) compare(entry);
}

void InputMeter::check_input(const InputRun& input_run) {
  const ConstRow pressed = inputs_[input_run.number];
  if (same_row(pressed, input_run.input) || subject_.cheats) [[likely]]
    return;
  const auto [sent, received] =
      std::mismatch(pressed.begin(), pressed.end(), input_run.input.begin());
  const auto field = static_cast<std::size_t>(sent - pressed.begin());
  subject_.diverge({"input_mismatch", input_run.number, input_.fields()[field].name,
                    fmt::format("the client pressed {} and the server decoded {}",
                                input_.print(field, *sent), input_.print(field, *received))});
}

void InputMeter::compare(const Entry& entry) {
  if (!body_.has_position()) {
    if (entry.ran_as_sent) recovery_.acted(entry.pressed);
    return;
  }
  const bool measured = entry.pressed >= run_.warmup;
  if (entry.predicted->life != entry.actual->life) {
    tally_.prediction_resets += measured ? 1 : 0;
    return;
  }
  const double error = length(entry.predicted->position - entry.actual->position);
  if (measured) tally_.prediction_error.add(error);
  if (entry.ran_as_sent && error <= correction_threshold_) recovery_.acted(entry.pressed);
  subject_.record(Signal::error, run_.now, error);
  for (Recorder* recorder : run_.recorders) {
    recorder->compared(subject_.index, run_.now, entry.predicted->position, entry.actual->position);
  }
}

}  // namespace laglab
