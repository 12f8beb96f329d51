#include "meters/cause_meter.hpp"

#include <algorithm>

namespace laglab {

namespace {

/// Metres: bodies that push each other, or a bomb and the cell that it blocks, are well within it.
constexpr double neighbourhood = 3;

}  // namespace

CauseMeter::CauseMeter(Subject& subject, const MeterSetup& setup, const Truth& truth,
                       const InputMeter& inputs, const LinkMeter& up)
    : subject_(subject),
      game_(setup.game),
      schema_(setup.schema),
      body_(schema_.body()),
      truth_(truth),
      inputs_(inputs),
      up_(up),
      one_shot_fields_(schema_.input.with(flag::one_shot)),
      stand_ins_(setup.span),
      applied_(setup.span, schema_.input.size()),
      scratch_(body_.size()) {}

void CauseMeter::server_restarted() {
  std::fill(stand_ins_.begin(), stand_ins_.end(), StandIn{});
  last_stand_in_ = last_missed_press_ = {};
  last_acked_ = -1;
}

void CauseMeter::note_stand_in(const InputRun& run) {
  const bool moved = !run.applied.empty();
  const bool missed = run.input.empty();
  if (!missed && moved && same_row(run.input, run.applied)) return;
  StandIn noted = missed ? fate_of(run.number) : last_missed_press_;
  const ConstRow pressed = inputs_.pressed_row(run.number);
  if (missed && !pressed.empty() && any_set(pressed, one_shot_fields_)) last_missed_press_ = noted;
  // Repeating an input that the player held anyway does no harm.
  if (moved && !pressed.empty() && same_row(pressed, run.applied)) return;
  noted.number = run.number;
  noted.moved = moved;
  stand_ins_[run.number] = last_stand_in_ = noted;
  if (moved) copy_row(run.applied, applied_[run.number]);
}

/// Its turn has just come. One that is yet to be pressed or sent is late, whatever becomes of it.
CauseMeter::StandIn CauseMeter::fate_of(InputNumber missed) const {
  const InputMeter::Entry* entry = inputs_.find(missed);
  if (entry == nullptr || entry->pressed == never) return {};
  return {.cause = up_.is_spoilt(entry->carrier) ? Cause::input_lost : Cause::input_late,
          .carrier = entry->carrier};
}

const CauseMeter::StandIn* CauseMeter::stand_in(InputNumber number) const {
  return stand_ins_[number].number == number ? &stand_ins_[number] : nullptr;
}

void CauseMeter::mispredicted(const Misprediction& misprediction) {
  found_difference_ = difference(misprediction.bodies[misprediction.acked], misprediction.server);
  if (game_ == nullptr || !misprediction.since) return;
  for (InputNumber number = *misprediction.since + 1; number <= misprediction.acked; ++number) {
    if (inputs_.pressed_row(number).empty()) return;
  }
  // A faulty client is blamed even if the network also did harm, since no link would mend it.
  found_ = find_unequal_step(misprediction);
  if (!found_) {
    found_ = resimulate(misprediction);
  } else if (!first_unequal_field_) {
    first_unequal_field_ = found_->difference->field;
    for (Recorder* recorder : subject_.run.recorders)
      recorder->simulations_parted(subject_.index, subject_.run.now, *found_);
  }
}

/// Checks each of the client's steps against the game's.
std::optional<Parting> CauseMeter::find_unequal_step(const Misprediction& misprediction) {
  for (InputNumber number = *misprediction.since + 1; number <= misprediction.acked; ++number) {
    copy_row(misprediction.bodies[number - 1], scratch_);
    if (!inputs_.find(number)->passed_over)
      game_->step_player(scratch_, inputs_.pressed_row(number));
    if (const auto unequal = difference(misprediction.bodies[number], scratch_)) {
      Parting found = parting(Cause::simulation, number);
      found.difference = unequal;
      return found;
    }
  }
  return std::nullopt;
}

/// Runs the inputs that the server really used. They account for the way from the client's body to
/// the result, and the server's world for the rest.
Parting CauseMeter::resimulate(const Misprediction& misprediction) {
  const auto& [since, acked, bodies, server] = misprediction;
  std::optional<Parting> by_input;
  std::optional<InputNumber> displaced;
  copy_row(bodies[*since], scratch_);
  for (InputNumber number = *since + 1; number <= acked; ++number) {
    const StandIn* other = stand_in(number);
    if (other == nullptr || other->moved)
      game_->step_player(scratch_, other ? applied_[number] : inputs_.pressed_row(number));
    if (const auto unequal = by_input ? std::nullopt : difference(bodies[number], scratch_)) {
      // With no stand-in, the client passed over an input that the server did run.
      by_input = parting(other ? other->cause : Cause::input_late, number);
      by_input->difference = unequal;
      if (other) by_input->carrier = other->carrier;
    }
    const auto& actual = inputs_.find(number)->actual;
    if (!displaced && actual &&
        (actual->position != body_.position(scratch_) || actual->life != body_.life(scratch_))) {
      displaced = number;
    }
  }
  const Vec3 served = body_.position(scratch_);
  if (by_input && difference(bodies[acked], scratch_) &&
      body_.life(scratch_) == body_.life(server) &&
      length(served - body_.position(bodies[acked])) >= length(served - body_.position(server))) {
    return *by_input;
  }
  return blame_world(displaced.value_or(acked), bodies[acked], server);
}

Parting CauseMeter::blame_world(InputNumber number, ConstRow client, ConstRow server) const {
  const bool same_life = body_.life(client) == body_.life(server);
  Parting found =
      parting(same_life && is_crowded(number) ? Cause::other_player : Cause::server_event, number);
  found.difference = difference(client, server);
  return found;
}

bool CauseMeter::is_crowded(Tick tick) const {
  const Poses poses = truth_.at(std::min(tick, truth_.newest()));
  if (poses.empty() || subject_.slot == no_slot) return false;
  const Vec3 own = poses[subject_.slot].position;
  return std::ranges::any_of(poses.first(schema_.slots()), [&](const Pose& pose) {
    return pose.id != subject_.slot && pose.is_alive() &&
           length(pose.position - own) <= neighbourhood;
  });
}

/// What can be told without running anything again.
Parting CauseMeter::infer(InputNumber acked) const {
  Parting found = parting(Cause::unknown, acked);
  const InputMeter::Entry* entry = inputs_.find(acked);
  if (entry && entry->predicted && entry->actual && entry->predicted->life != entry->actual->life) {
    found.cause = Cause::server_event;
  } else {
    const StandIn* first = nullptr;
    for (InputNumber number = acked; number > std::max(last_acked_, acked - stand_ins_.size());
         --number) {
      if (const StandIn* other = stand_in(number)) first = other;
    }
    // It may have dropped out of the ring during a long outage.
    if (first == nullptr && last_stand_in_.number > last_acked_ && last_stand_in_.number <= acked)
      first = &last_stand_in_;
    if (first != nullptr) {
      found = parting(first->cause, first->number);
      found.carrier = first->carrier;
    }
  }
  found.difference = found_difference_;
  return found;
}

void CauseMeter::reconciled(InputNumber acked, bool is_correction, double distance) {
  if (is_correction) {
    const Parting found = found_ ? *found_ : infer(acked);
    ++subject_.tally.corrections_by_cause[static_cast<int>(found.cause)];
    for (Recorder* recorder : subject_.run.recorders)
      recorder->corrected(subject_.index, subject_.run.now, distance, found);
  }
  found_.reset();
  found_difference_.reset();
  last_acked_ = acked;
}

Parting CauseMeter::parting(Cause cause, InputNumber number) const {
  const InputMeter::Entry* entry = inputs_.find(number);
  return {cause, number, entry ? entry->pressed : never, entry ? entry->ran : never};
}

/// A new life explains every other field, so it comes first.
std::optional<FieldDifference> CauseMeter::difference(ConstRow client, ConstRow server) const {
  auto field = body_.first_difference(client, server, flag::life);
  if (!field) field = body_.first_difference(client, server, flag::predicted);
  if (!field) return std::nullopt;
  return FieldDifference{*field, client[*field], server[*field]};
}

}  // namespace laglab
