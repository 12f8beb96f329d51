#include "netcode/authoritative/client/player.hpp"

#include "endpoint/endpoint.hpp"
#include "game/body_random.hpp"
#include "wire/checksum.hpp"

namespace laglab {

Player::Player(const ClientContext& context, ClientParts& parts, std::shared_ptr<const Game> game,
               const Welcome& welcome, Time now)
    : context_(context),
      format_(context.format),
      parts_(parts),
      game_(std::move(game)),
      welcome_(welcome),
      clock_(format_, now, welcome.hello_arrived - welcome.hello_sent),
      inputs_(format_, clock_.last_due(now) + 1),
      input_sender_(format_, inputs_.first()),
      snapshots_(format_),
      predictor_(format_, *game_, inputs_, parts, context.observer),
      server_body_(format_.schema.body().size()) {
  if (format_.settings.rng_sync == RngSync::count) {
    generator_fields_ = format_.schema.body().with(flag::generator_state);
    for (const std::size_t field : format_.schema.body().with(flag::generator_draws)) {
      generator_fields_.push_back(field);
    }
  }
}

void Player::receive(const Datagram& datagram) {
  if (!unseal(datagram.bytes, welcome_.salt, reader_)) return;
  reader_.read(message_kind_bits);
  if (!snapshots_.read(reader_, clock_.tick_on_arrival(datagram.arrival))) return;

  const SnapshotHeader& header = snapshots_.header();
  has_new_snapshot_ = true;
  inputs_ran_as_sent_ = inputs_ran_as_sent_ && header.baseline_age != 0 && !header.inputs_missed;
  context_.observer.snapshot_taken(header.tick, snapshots_.view().hash(), datagram.bytes.size());
  take_receipts(datagram.arrival);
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
  draw(now);
  // Frames go on while a jump back holds the next input.
  const Time next = clock_.due(inputs_.newest() + 1);
  const Time period = format_.tick_rate.period();
  return next > now + 2 * period ? now + period : std::max(next, now + period / 2);
}

void Player::hold_input_until(InputNumber last) {
  while (inputs_.newest() < last) {
    const ConstRow previous = inputs_[inputs_.newest()];
    const Row input = inputs_.add();
    format_.hold(previous, input);
    if (format_.settings.input_mode == InputMode::queue) inputs_.pass_over_newest();
    context_.observer.pressed(inputs_.newest(), input);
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
  context_.script.press({format_.tick_rate.time_of(number - inputs_.first()), predictor_.body()},
                        input);
  context_.observer.pressed(number, input);
  predictor_.predict();
}

void Player::send_inputs(Time now) {
  begin_message(writer_, MessageKind::play);
  input_sender_.write(writer_, inputs_, snapshots_.number(), now);
  context_.sender.send(server_address, seal(writer_, welcome_.salt));
}

void Player::draw(Time now) {
  const ConstRow body = predictor_.body();
  if (body.empty()) return;
  const Vec3 position = parts_.presenter->draw(now, format_.schema.body().position(body));
  context_.observer.drew({position, predictor_.newest()});
}

}  // namespace laglab
