#include "sim/driver.hpp"

namespace laglab {

void Machine::send(Address to, Bytes bytes) {
  Wire& wire = *outgoing[to];
  const SendOutcome outcome = wire.link.send(run_.now, bytes);
  wire.meter.sent(bytes, outcome);
  if (wire.far_meter != nullptr) wire.far_meter->sent(bytes, outcome);
  if (wire.receiver->is_prompt_)
    driver_.rouse(*wire.receiver, std::max(run_.now, wire.link.next_arrival()));
}

void Machine::deliver(Time up_to) {
  for (Wire* wire : incoming) {
    while (const Delivery* delivery = wire->link.receive(up_to)) {
      wire->meter.delivered(*delivery);
      if (wire->far_meter != nullptr) wire->far_meter->delivered(*delivery);
      if (endpoint == nullptr) continue;
      run_.arrival = delivery->arrival;
      endpoint->receive({wire->from, clock_.read(delivery->arrival), delivery->bytes});
    }
  }
}

Time Machine::wake() {
  if (run_.now < stalled_until_) return stalled_until_;
  deliver(run_.now);
  if (endpoint == nullptr) return never;
  Time next = clock_.when(endpoint->advance(clock_.read(run_.now)));
  is_prompt_ = endpoint->is_prompt();
  if (is_prompt_) {
    for (const Wire* wire : incoming) next = std::min(next, wire->link.next_arrival());
  }
  return std::max(run_.now + 1ns, next);
}

void Machine::switch_off() {
  endpoint = nullptr;
  deliver(run_.now);
}

void Machine::switch_on(Endpoint& fresh) {
  endpoint = &fresh;
  clock_.origin = -run_.now;
  stalled_until_ = {};
}

Machine& Driver::add_machine(LocalClock clock, Time first_turn) {
  Machine& machine = *machines_.emplace_back(std::make_unique<Machine>(*this, run_, clock));
  machine.node_ = static_cast<int>(machines_.size()) - 1;
  machine.first_turn_ = machine.next_turn_ = first_turn;
  agenda_.add(first_turn, machine.node_);
  return machine;
}

void Driver::rouse(Machine& machine, Time time) {
  if (machine.next_turn_ <= time || machine.first_turn_ > run_.now) return;
  machine.next_turn_ = time;
  agenda_.add(time, machine.node_);
}

Wire& Driver::connect(Machine& sender, Machine& receiver, Address to, Wire wire) {
  Wire& kept = wires_.emplace_back(std::move(wire));
  sender.outgoing.resize(std::max<std::size_t>(sender.outgoing.size(), to + 1));
  sender.outgoing[to] = &kept;
  kept.receiver = &receiver;
  receiver.incoming.push_back(&kept);
  return kept;
}

void Driver::run_until(Time end) {
  while (agenda_.next_time() < end) {
    run_.now = agenda_.next_time();
    Machine& machine = *machines_[agenda_.take()];
    if (machine.next_turn_ != run_.now) continue;
    machine.next_turn_ = machine.wake();
    if (machine.next_turn_ < never) agenda_.add(machine.next_turn_, machine.node_);
  }
  run_.now = end;
}

}  // namespace laglab
