#include "cast/foreign/node.hpp"

#include <fmt/core.h>

namespace laglab::foreign {

namespace {

/// What UDP over IPv4 carries.
constexpr std::size_t largest_datagram = 65'507;
/// In a second, for each link of a node: far past any game, and well short of filling memory.
constexpr std::int64_t most_datagrams = 10'000;
constexpr std::int64_t most_bytes = 50'000'000;
constexpr std::int64_t most_wakes = 10'000;

}  // namespace

void Company::halt(const std::string& client, const char* name, const std::string& message) {
  production.run.diverge_now(client, name, message);
  // Rates are then taken over the time that was played.
  for (int index = 0; index < std::ssize(production.props.scenario.clients); ++index)
    production.meter.client(index).subject.leave();
  guest.reset();
}

Node::Node(Company& company, Address address, Sender& sender)
    : company_(company),
      address_(address),
      sender_(sender),
      input_(props_.game->schema().input.size()) {
  if (is_server_ || props_.seat_of(address) == no_slot) return;
  script_ = props_.make_script(address);
  input_values_.resize(input_.size());
}

void Node::receive(const Datagram& datagram) {
  if (unplugged_ > 0 || is_stopped_ || company_.is_halted()) return;
  const bool is_from_server = !is_server_ && !company_.has(LAGLAB_PEERS);
  arrivals_.push_back({{.kind = Call::Kind::receive,
                        .number = std::ssize(arrivals_),
                        .other = is_from_server ? LAGLAB_SERVER : datagram.from,
                        .arrival = datagram.arrival,
                        .true_arrival = run_.arrival},
                       inbox_.size(),
                       datagram.bytes.size()});
  inbox_.insert(inbox_.end(), datagram.bytes.begin(), datagram.bytes.end());
}

void Node::tell(laglab_event event, Address client) {
  if (!is_stopped_) events_.push_back({Call::Kind::event, event, client});
}

void Node::set_unplugged(bool starts) {
  unplugged_ += starts ? 1 : -1;
  if (unplugged_ == (starts ? 1 : 0)) tell(starts ? LAGLAB_DISCONNECT : LAGLAB_RECONNECT, address_);
}

Time Node::advance(Time now) {
  if (is_stopped_ || company_.is_halted()) return never;
  now_ = now;
  const std::size_t first_call = calls_.size();
  gather_calls();
  if (calls_.size() > first_call) post(first_call);
  arrivals_.clear();
  inbox_.clear();
  return std::min(timer_, started_.value_or(now) + run_.tick_rate.time_of(next_tick_));
}

void Node::gather_calls() {
  if (!started_) {
    started_ = now_;
    const std::uint64_t seed =
        is_server_ ? hash_combine(hash_text("server", props_.seed), run_.server_origin.count())
                   : props_.seed_of(address_, "netcode");
    calls_.push_back(
        {Call::Kind::start, static_cast<std::uint32_t>(seed), !is_server_ && !script_ ? 1 : 0});
  }
  // Drivers hand them over link by link.
  std::ranges::sort(arrivals_, {}, [](const Arrival& each) {
    return std::pair(each.call.arrival, each.call.number);
  });
  for (const Arrival& each : arrivals_)
    calls_.emplace_back(each.call).bytes = Bytes(inbox_).subspan(each.offset, each.size);
  for (const Call& event : events_) {
    calls_.push_back(event);
    is_stopped_ = event.number == LAGLAB_LEAVE;
    if (!is_stopped_) continue;
    calls_.push_back({Call::Kind::stop});
    return;
  }
  events_.clear();
  if (timer_ <= now_) calls_.push_back({Call::Kind::wake});
  if (const Tick due = run_.tick_rate.tick_at(now_ - *started_); due >= next_tick_) add_tick(due);
  if (timer_ <= now_) timer_ = never;
}

void Node::add_tick(Tick number) {
  next_tick_ = number + 1;
  if (script_) {
    std::ranges::fill(input_, 0);
    script_->press({.elapsed = run_.tick_rate.time_of(number), .slot = props_.seat_of(address_)},
                   input_);
    const std::vector<Field>& fields = props_.game->schema().input.fields();
    for (std::size_t index = 0; index < fields.size(); ++index)
      input_values_[index] = input_[index] * fields[index].scale;
  }
  calls_.push_back({.kind = Call::Kind::tick, .number = number, .input = input_values_});
}

void Node::post(std::size_t first_call) {
  posted_.push_back({now_, first_call, calls_.size() - first_call});
  inputs_.insert(inputs_.end(), input_.begin(), input_.end());
  company_.guest->post({address_, now_, std::span(calls_).subspan(first_call)});
  if (!company_.is_batching) return play();
  company_.waiting.emplace_back(this, run_.now);
}

void Node::play() {
  handed_input_ = ConstRow(inputs_).subspan(played_ * input_.size(), input_.size());
  const auto [now, first_call, calls] = posted_[played_++];
  now_ = now;
  if (now - spent_.since >= 1s) spent_ = {now};
  try {
    company_.guest->play({address_, now, std::span(calls_).subspan(first_call, calls)}, *this);
  } catch (const Misbehaviour& fault) {
    std::string message = std::string(is_server_ ? "as the server: " : "") + fault.what();
    // Answers that it had not flushed went with it.
    if (const std::string_view name = fault.name;
        company_.is_batching && (name == "exit" || name == "crash" || name == "hang")) {
      message +=
          fmt::format(". Its answers stop here, but it had been handed turns up to tick {}",
                      run_.tick_rate.tick_at(company_.waiting.back().second - run_.server_origin));
    }
    company_.halt(is_server_ ? "" : props_.scenario.clients[address_].name, fault.name, message);
  }
  if (played_ < posted_.size()) return;
  played_ = 0;
  posted_.clear();
  calls_.clear();
  inputs_.clear();
}

void Node::stop() {
  if (std::exchange(is_stopped_, true) || !started_ || company_.is_halted()) return;
  ++unplugged_;
  calls_.push_back({Call::Kind::stop});
  post(0);
}

void Node::begin(const Call& call) {
  if (call.kind != Call::Kind::receive) return;
  run_.arrival = call.true_arrival;
  datagram_bytes_ = call.bytes.size();
}

void Node::spend(std::int64_t& spent, std::int64_t amount, std::int64_t limit,
                 const char* what) const {
  const bool has_many_links = is_server_ || company_.has(LAGLAB_PEERS);
  limit *= has_many_links ? std::ssize(props_.scenario.clients) : 1;
  spent += amount;
  if (spent <= limit) return;
  throw Misbehaviour("runaway", fmt::format("it went past {} {} in a second", limit, what));
}

void Node::send(std::int64_t to, Bytes bytes) {
  const std::int64_t clients = std::ssize(props_.scenario.clients);
  const bool is_served = !is_server_ && !company_.has(LAGLAB_PEERS);
  if (is_served ? to != LAGLAB_SERVER : to < 0 || to >= clients || to == address_) {
    throw Misbehaviour("bad_address",
                       fmt::format("it sent to {}, but has links only to {}", to,
                                   is_served ? "the server, which is -1"
                                             : fmt::format("the others of 0 to {}", clients - 1)));
  }
  if (bytes.size() > largest_datagram) {
    throw Misbehaviour("oversize_datagram", fmt::format("it sent {} bytes, but UDP carries {}",
                                                        bytes.size(), largest_datagram));
  }
  spend(spent_.datagrams, 1, most_datagrams, "datagrams");
  spend(spent_.bytes, std::ssize(bytes), most_bytes, "bytes sent");
  if (unplugged_ == 0) sender_.send(is_served ? server_address : static_cast<Address>(to), bytes);
}

void Node::wake_at(Time time) {
  if (!company_.has(LAGLAB_TIMERS))
    throw Misbehaviour("bad_call", "`wake_at` needs the trait `timers`, or LAGLAB_TIMERS in C");
  if (time < now_) {
    throw Misbehaviour("time_went_backwards",
                       fmt::format("it asked to wake at {} when its clock read {}; give a time on "
                                   "that clock, in nanoseconds",
                                   time.count(), now_.count()));
  }
  if (time != timer_) spend(spent_.wakes, 1, most_wakes, "timers");
  timer_ = std::min(time, never);
}

void Node::count(std::string_view name, double amount) {
  const std::string fault = company_.custom.count(address_, name, amount);
  if (!fault.empty()) throw Misbehaviour("bad_report", fault);
}

void Node::sample(std::string_view name, double value) {
  const std::string fault = company_.custom.sample(address_, name, value);
  if (!fault.empty()) throw Misbehaviour("bad_report", fault);
}

}  // namespace laglab::foreign
