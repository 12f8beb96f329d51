#include "netcode/authoritative/client/player.hpp"

#include "endpoint/endpoint.hpp"
#include "game/body_random.hpp"

namespace laglab {

namespace {

/// Nothing answers a goodbye. If all of these are lost, the server times the client out.
constexpr int goodbyes = 3;

}  // namespace

Player::Player(const ClientContext& context, ClientParts& parts, std::shared_ptr<const Game> game,
               const Welcome& welcome, Time now, Time played_before)
    : context_(context),
      format_(context.format),
      parts_(parts),
      game_(std::move(game)),
      welcome_(welcome),
      channel_(welcome.salt, format_.mtu, Channel::largest_message),
      clock_(format_, now, welcome.hello_arrived - welcome.hello_sent),
      inputs_(format_, clock_.last_due(now) + 1),
      input_sender_(format_, inputs_.first()),
      snapshots_(format_),
      predictor_(format_, *game_, inputs_, parts, context.observer),
      interpolator_(format_),
      played_before_(played_before),
      joined_(now),
      last_turn_(now),
      next_turn_(now),
      next_frame_(now),
      server_body_(format_.schema.body().size()) {
  if (format_.settings.rng_sync == RngSync::count) {
    generator_fields_ = format_.schema.body().with(flag::generator_state);
    for (const std::size_t field : format_.schema.body().with(flag::generator_draws)) {
      generator_fields_.push_back(field);
    }
  }
}

bool Player::receive(const Datagram& datagram) {
  const Channel::Opened opened = channel_.open(datagram.bytes, reader_);
  if (opened.outcome != Channel::Outcome::message) {
    return opened.outcome == Channel::Outcome::incomplete;
  }
  const Tick guessed_tick = clock_.tick_on_arrival(datagram.arrival);
  if (opened.kind == MessageKind::aside) {
    events_.read(reader_, guessed_tick, context_.observer);
  } else if (snapshots_.read(reader_, guessed_tick)) {
    take_snapshot(datagram.arrival, opened.bytes);
  }
  return true;
}

void Player::take_snapshot(Time arrival, std::size_t bytes) {
  const SnapshotHeader& header = snapshots_.header();
  has_new_snapshot_ = welcome_.slot != no_slot;
  inputs_ran_as_sent_ = inputs_ran_as_sent_ && header.baseline_age != 0 && !header.inputs_missed;
  context_.observer.snapshot_taken(header.tick, snapshots_.view().hash(), bytes);
  interpolator_.take(header.tick, snapshots_.view(), arrival);
  take_receipts(arrival);
}

void Player::take_receipts(Time arrival) {
  const SnapshotHeader& header = snapshots_.header();
  const Time left_server = format_.tick_rate.time_of(header.tick);
  if (const auto sent =
          header.sample ? input_sender_.sent_at(header.sample->number) : std::nullopt) {
    const Time waited = receipt_step * header.sample->age;
    clock_.uplink().add(arrival, left_server - waited - *sent);
    context_.observer.measured_round_trip(std::max(Time{}, arrival - *sent - waited));
  }
  if (const auto sent =
          header.slowest ? input_sender_.sent_at(header.slowest->number) : std::nullopt) {
    clock_.uplink().add_worst(arrival, left_server - receipt_step * header.slowest->age - *sent);
  }
}

Time Player::advance(Time now) {
  const std::optional<Rate>& frame_rate = context_.frame_rate;
  if (now >= next_turn_) {
    take_turn(now);
    if (!frame_rate) draw(now, 1);
  }
  if (!frame_rate) return next_turn_;
  if (now >= next_frame_) {
    draw(now, to_seconds(now - last_turn_) / to_seconds(next_turn_ - last_turn_));
    next_frame_ = joined_ + frame_rate->time_of(frame_rate->tick_at(now - joined_) + 1);
  }
  return std::min(next_turn_, next_frame_);
}

void Player::take_turn(Time now) {
  if (clock_.due(inputs_.newest() + 2) <= now) {
    // After a stall or a jump, some inputs can no longer be in time. The server will stand in for
    // them, so the client does the same and predicts what will really happen.
    const Tick grace = format_.settings.input_mode == InputMode::queue
                           ? format_.tick_rate.tick_at(format_.settings.command_credit)
                           : 0;
    hold_input_until(std::min(clock_.last_due(now) - 1, clock_.tick_on_arrival(now) - grace));
  }
  if (has_new_snapshot_) reconcile(now);
  if (clock_.due(inputs_.newest() + 1) <= now) {
    while (clock_.due(inputs_.newest() + 1) <= now) press(inputs_.newest() + 1);
    if (input_sender_.is_due(inputs_)) send_inputs(now);
    clock_.steer(now);
  }
  // Turns go on while a jump back holds the next input.
  const Time next = clock_.due(inputs_.newest() + 1);
  const Time period = format_.tick_rate.period();
  last_turn_ = now;
  next_turn_ = next > now + 2 * period ? now + period : std::max(next, now + period / 2);
}

void Player::hold_input_until(InputNumber last) {
  while (inputs_.newest() < last) {
    const ConstRow previous = inputs_[inputs_.newest()];
    const Row input = inputs_.add();
    format_.hold(previous, input);
    context_.observer.pressed(inputs_.newest(), input);
    if (format_.settings.input_mode == InputMode::queue) {
      inputs_.pass_over_newest();
      context_.observer.passed_over(inputs_.newest());
    }
    predictor_.predict();
  }
}

void Player::reconcile(Time now) {
  format_.own.expand(snapshots_.view().own(format_), server_body_);
  if (generator_fields_.size() == 2) {
    server_body_[generator_fields_[0]] = body_generator_state(welcome_.level_seed, welcome_.slot,
                                                              server_body_[generator_fields_[1]]);
  }
  const InputNumber acked = snapshots_.header().acked;
  hold_input_until(acked);
  predictor_.reconcile(now, {acked, server_body_, inputs_ran_as_sent_});
  has_new_snapshot_ = false;
  inputs_ran_as_sent_ = true;
}

void Player::press(InputNumber number) {
  const Row input = inputs_.add();
  context_.script.press({format_.tick_rate.time_of(number - inputs_.first()) + played_before_,
                         predictor_.body(), welcome_.slot, interpolator_.poses()},
                        input);
  context_.observer.pressed(number, input);
  predictor_.predict();
  if (any_set(input, format_.aimed_fields)) aim(number);
}

void Player::aim(InputNumber number) {
  inputs_.sight(number) = interpolator_.sight().value_or(Sight::of_tick(number));
  const Weapons* weapons = game_->weapons();
  if (weapons == nullptr || predictor_.body().empty()) return;
  const std::optional<Shot> shot =
      weapons->aim(welcome_.slot, predictor_.body(), inputs_[number],
                   spread_seed(welcome_.level_seed, welcome_.slot, number));
  if (shot) context_.observer.aimed(number, weapons->cast(*shot, interpolator_.poses()));
}

void Player::send_inputs(Time now) {
  begin_message(writer_, MessageKind::play);
  input_sender_.write(writer_, inputs_, snapshots_.number(), events_.take_acknowledgement(), now);
  channel_.send(context_.sender, server_address, writer_);
}

void Player::say_goodbye() {
  for (int count = 0; count < goodbyes; ++count) {
    begin_message(writer_, MessageKind::aside);
    channel_.send(context_.sender, server_address, writer_);
  }
}

void Player::draw(Time now, double share_of_tick) {
  const RemoteFrame* others = interpolator_.draw(now);
  const ConstRow body = predictor_.body();
  if (body.empty()) {
    context_.observer.drew(nullptr, others);
    return;
  }
  const Vec3 simulated = predictor_.position(share_of_tick);
  const OwnFrame own{parts_.presenter->draw(now, simulated), simulated,
                     format_.schema.body().life(body), predictor_.newest()};
  context_.observer.drew(&own, others);
}

}  // namespace laglab
