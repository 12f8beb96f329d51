#include "meters/input_meter.hpp"

#include <fmt/core.h>

namespace laglab {

InputMeter::InputMeter(Subject& subject, const GameSchema& schema, Tick span)
    : subject_(subject),
      input_(schema.input),
      body_(schema.body()),
      entries_(span),
      inputs_(span, schema.input.size()) {}

InputMeter::Entry& InputMeter::entry_for(InputNumber number) {
  Entry& entry = entries_[number];
  if (entry.number != number) entry = {.number = number};
  return entry;
}

void InputMeter::pressed(InputNumber number, ConstRow input) {
  entry_for(number).pressed = run_.now;
  copy_row(input, inputs_[number]);
}

void InputMeter::predicted(InputNumber number, ConstRow body) {
  Entry& entry = entry_for(number);
  entry.predicted = outcome_of(body);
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

  Entry& entry = entry_for(input_run.number);
  if (run_.is_measuring()) {
    ++tally_.inputs_due;
    tally_.inputs_missed += input_run.input.empty() ? 1 : 0;
  }
  if (!input_run.input.empty() && entry.pressed != never) {
    check_input(input_run);
    if (entry.pressed >= run_.warmup)
      tally_.input_latency.add(to_seconds(run_.now - entry.pressed));
  }
  entry.actual = outcome_of(input_run.body);
  if (entry.predicted) compare(entry);
}

void InputMeter::check_input(const InputRun& input_run) {
  const ConstRow pressed = inputs_[input_run.number];
  const auto [sent, received] =
      std::mismatch(pressed.begin(), pressed.end(), input_run.input.begin());
  if (sent == pressed.end()) return;
  const auto field = static_cast<std::size_t>(sent - pressed.begin());
  subject_.diverge({"input_mismatch", input_run.number, input_.fields()[field].name,
                    fmt::format("the client pressed {} and the server decoded {}",
                                input_.print(field, *sent), input_.print(field, *received))});
}

void InputMeter::compare(const Entry& entry) {
  const bool measured = entry.pressed >= run_.warmup;
  if (entry.predicted->life != entry.actual->life) {
    tally_.prediction_resets += measured ? 1 : 0;
    return;
  }
  const double error = length(entry.predicted->position - entry.actual->position);
  if (measured) tally_.prediction_error.add(error);
  subject_.record(Signal::error, run_.now, error);
  for (Recorder* recorder : run_.recorders) {
    recorder->compared(subject_.index, run_.now, entry.predicted->position, entry.actual->position);
  }
}

}  // namespace laglab
