#include "netcode/authoritative/client/predictor.hpp"

#include <fmt/core.h>

namespace laglab {

Predictor::Predictor(const RoomFormat& format, const Game& game, const InputHistory& inputs,
                     ClientParts& parts, ClientObserver& observer)
    : format_(format),
      schema_(format.schema.body()),
      game_(game),
      inputs_(inputs),
      parts_(parts),
      observer_(observer),
      bodies_(format.history_ticks + 1, schema_.size()) {
  for (std::size_t field = 0; field < schema_.size(); ++field) {
    const bool predicted = schema_.fields()[field].has(flag::predicted | flag::life);
    (predicted ? predicted_fields_ : server_only_fields_).push_back(field);
  }
}

void Predictor::predict() {
  if (!predicting_) return;
  const Row body = bodies_[++newest_];
  copy_row(bodies_[newest_ - 1], body);
  parts_.stepper->step(game_, body, inputs_, newest_);
  newest_reported_ = newest_;
  observer_.predicted(newest_, body);
}

void Predictor::reconcile(Time now, const Verdict& verdict) {
  if (!predicting_) {
    replay_from(verdict);
  } else if (newest_ - verdict.acked <= format_.history_ticks &&
             agrees(bodies_[verdict.acked], verdict.body)) {
    // A replay would only arrive at the same body again.
    parts_.presenter->adjust(now, {schema_.position(verdict.body)});
    observer_.reconciled({.acked = verdict.acked});
  } else {
    correct(now, verdict);
  }
  acked_ = verdict.acked;
  const Row present = bodies_[newest_];
  for (const std::size_t field : server_only_fields_) present[field] = verdict.body[field];
}

Vec3 Predictor::position(double share) const {
  const Vec3 present = schema_.position(bodies_[newest_]);
  if (share >= 1 || !predicting_ || newest_ <= *acked_) return present;
  return lerp(schema_.position(bodies_[newest_ - 1]), present, share);
}

void Predictor::correct(Time now, const Verdict& verdict) {
  check_draws(verdict);
  report_misprediction(verdict);
  const Vec3 before = schema_.position(bodies_[newest_]);
  const bool new_life = schema_.life(bodies_[newest_]) != schema_.life(verdict.body);
  replay_from(verdict);

  const Vec3 moved = schema_.position(bodies_[newest_]) - before;
  const bool snap = length(moved) >= format_.settings.snap_distance;
  const bool teleported = new_life && predicting_;
  parts_.presenter->adjust(now, {schema_.position(verdict.body), moved, snap || teleported});
  observer_.reconciled({verdict.acked, moved, snap});
}

void Predictor::replay_from(const Verdict& verdict) {
  predicting_ = format_.settings.prediction && schema_.is_alive(verdict.body);
  newest_ = predicting_ ? inputs_.newest() : verdict.acked;
  // Past the stated round trip the oldest inputs are gone, and the body falls short by them.
  const InputNumber start = std::max(verdict.acked, newest_ - format_.history_ticks);
  copy_row(verdict.body, bodies_[start]);
  parts_.replayer->replay({game_, *parts_.stepper, inputs_, bodies_, start + 1, newest_});
  for (InputNumber number = std::max(start, newest_reported_) + 1; number <= newest_; ++number) {
    observer_.predicted(number, bodies_[number]);
    newest_reported_ = number;
  }
}

void Predictor::report_misprediction(const Verdict& verdict) const {
  const auto is_kept = [&](InputNumber number) {
    return newest_ - number <= format_.history_ticks;
  };
  if (!is_kept(verdict.acked)) return;
  observer_.mispredicted(
      {is_kept(*acked_) ? acked_ : std::nullopt, verdict.acked, bodies_, verdict.body});
}

/// A count that differs when nothing else explains it means that one side drew and the other not.
void Predictor::check_draws(const Verdict& verdict) {
  if (format_.settings.rng_sync != RngSync::count || !verdict.inputs_ran_as_sent ||
      newest_ - *acked_ > format_.history_ticks) {
    return;
  }
  const ConstRow predicted = bodies_[verdict.acked];
  const auto draws = schema_.first_difference(predicted, verdict.body, flag::generator_draws);
  if (!draws) return;
  for (const std::size_t field : predicted_fields_) {
    const bool of_generator =
        schema_.fields()[field].has(flag::generator_draws | flag::generator_state);
    if (!of_generator && predicted[field] != verdict.body[field]) return;
  }
  observer_.diverged(
      {"rng_draws", verdict.acked, schema_.fields()[*draws].name,
       fmt::format(
           "on the same inputs the client made {} random draws and the server {}; draw only "
           "in the shared step, or set netcode.rng_sync: state",
           predicted[*draws], verdict.body[*draws])});
}

bool Predictor::agrees(ConstRow predicted, ConstRow server) const {
  Word differences = 0;
  for (const std::size_t field : predicted_fields_) differences |= predicted[field] ^ server[field];
  return differences == 0;
}

}  // namespace laglab
