#include "sim/driver.hpp"

namespace laglab {

void Machine::send(Address to, Bytes bytes) {
  Wire& wire = *outgoing[to];
  wire.meter.sent(bytes, wire.link.send(run_.now, bytes));
}

void Machine::deliver(Time up_to) {
  for (Wire* wire : incoming) {
    while (const std::optional<Delivery> delivery = wire->link.receive(up_to)) {
      wire->meter.delivered(*delivery);
      run_.arrival = delivery->arrival;
      endpoint->receive({wire->from, clock_.read(delivery->arrival), delivery->bytes});
    }
  }
}

Time Machine::wake() {
  if (run_.now < stalled_until_) return stalled_until_;
  deliver(run_.now);
  return std::max(run_.now + 1ns, clock_.when(endpoint->advance(clock_.read(run_.now))));
}

Machine& Driver::add_machine(LocalClock clock, Time first_turn) {
  agenda_.add(first_turn, static_cast<int>(machines_.size()));
  return *machines_.emplace_back(std::make_unique<Machine>(run_, clock));
}

Wire& Driver::connect(Machine& sender, Machine& receiver, Wire wire) {
  Wire& kept = wires_.emplace_back(std::move(wire));
  sender.outgoing.push_back(&kept);
  receiver.incoming.push_back(&kept);
  return kept;
}

void Driver::run_until(Time end) {
  while (agenda_.next_time() < end) {
    run_.now = agenda_.next_time();
    const int node = agenda_.take();
    agenda_.add(machines_[node]->wake(), node);
  }
  run_.now = end;
}

}  // namespace laglab
