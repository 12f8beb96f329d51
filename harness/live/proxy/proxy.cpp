#include "live/proxy/proxy.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "core/hash.hpp"
#include "live/socket.hpp"
#include "metrics/errors.hpp"

namespace laglab {

namespace {

/// Idle flows and spare buffers last at most this much too long.
constexpr Time sweep_interval = 250ms;

constexpr const char* memory_trouble =
    "Datagrams are dropped for lack of memory, on top of the link's loss; raise --max-queued.";

}  // namespace

Proxy::Proxy(EventLoop& loop, const ProxyPlan& plan)
    : loop_(loop),
      plan_(plan),
      share_{loop, {.tick_rate = plan.scenario.tick_rate}, plan.options.most_queued},
      timeline_(plan.scenario),
      ledger_(plan),
      due_(loop, [this] { on_due(); }),
      sweeper_(loop, [this] { sweep(); }) {
  if (plan.options.tcp) {
    tcp_.emplace(loop, open_listening(SOCK_STREAM, plan.options.listen),
                 [this](Readiness) { on_connection(); });
    tcp_->want({.to_read = true});
  } else {
    udp_.emplace(loop, UdpSocket::Role::bind, plan.options.listen,
                 [this](const UdpPacket& packet) { on_datagram(packet); });
  }
  address_ = tcp_ ? local_address_of(tcp_->descriptor()) : udp_->local_address();
  // Port 0 may have been given that of an absent server.
  refuse_loop(address_, plan.options.server);
  due_.set(timeline_.next_time());
  sweeper_.set(loop.now() + sweep_interval);
}

void Proxy::on_datagram(const UdpPacket& packet) {
  auto known = udp_flows_.find(packet.from);
  if (known == udp_flows_.end()) {
    Flow* opened = open(packet.from, [this](const FlowSetup& setup) {
      return std::make_unique<UdpFlow>(setup, *udp_);
    });
    if (opened == nullptr) return;
    known = udp_flows_.emplace(packet.from, static_cast<UdpFlow*>(opened)).first;
  }
  known->second->accept(known->second->up, packet);
}

void Proxy::on_connection() {
  NativeAddress client;
  int descriptor =
      accept4(tcp_->descriptor(), client.get(), &client.size, SOCK_NONBLOCK | SOCK_CLOEXEC);
  if (descriptor < 0) return;
  Flow* opened = open(SocketAddress::from(client.get()), [&](const FlowSetup& setup) {
    return make_tcp_flow(setup, std::exchange(descriptor, -1));
  });
  if (descriptor >= 0) ::close(descriptor);
  if (opened != nullptr) serve(*opened);
}

Flow* Proxy::open(const SocketAddress& client,
                  const std::function<std::unique_ptr<Flow>(const FlowSetup&)>& make) {
  const auto turn_away = [&](std::string_view why) {
    if (++ledger_.whole().turned_away == 1)
      report(fmt::format("Clients are turned away: {}.", why));
    return nullptr;
  };
  if (open_flows() >= plan_.options.most_flows) {
    return turn_away("every flow is taken; raise --max-flows or lower --idle");
  }
  if (free_slots_.empty()) {
    free_slots_.insert(static_cast<int>(flows_.size()));
    flows_.emplace_back();
  }
  const int slot = *free_slots_.begin();
  const int index = client_of(slot);
  const std::vector<ClientSpec>& clients = plan_.scenario.clients;
  try {
    flows_[slot] = make({*this, share_, client, plan_.options.server, slot,
                         (clients.size() > 1 ? clients[index].name + " " : "") + client.text(),
                         timeline_.link_settings(index, Direction::up),
                         timeline_.link_settings(index, Direction::down),
                         hash_combine(plan_.scenario.seed, flows_opened_)});
  } catch (const IoError& error) {
    return turn_away(error.what());
  }
  ++flows_opened_;
  free_slots_.erase(slot);
  return flows_[slot].get();
}

void Proxy::close(Flow& flow) {
  const int slot = flow.subject.index;
  flow.finish();
  ledger_.add(flow.subject.name, client_of(slot), flow.subject.tally);
  udp_flows_.erase(flow.client);
  free_slots_.insert(slot);
  flows_[slot].reset();
}

void Proxy::catch_up(Time time) {
  if (timeline_.next_time() > time) return;
  while (timeline_.next_time() <= time) timeline_.take();
  for (const std::unique_ptr<Flow>& flow : flows_) {
    if (!flow) continue;
    const int client = client_of(flow->subject.index);
    flow->up.configure(time, timeline_.link_settings(client, Direction::up));
    flow->down.configure(time, timeline_.link_settings(client, Direction::down));
    book(*flow);
  }
}

void Proxy::serve(Flow& flow) {
  flow.deliver(loop_.now());
  flow.is_over() ? close(flow) : book(flow);
}

void Proxy::book(Flow& flow) {
  const Time due = flow.next_due();
  if (due >= flow.booked) return;
  turns_.add(flow.booked = due, flow.subject.index);
  if (!is_serving_turns_ && due < due_.deadline()) due_.set(due);
}

void Proxy::on_due() {
  const Time now = loop_.now();
  is_serving_turns_ = true;
  catch_up(now);
  while (turns_.next_time() <= now) {
    const Time turn = turns_.next_time();
    Flow* flow = flows_[turns_.take()].get();
    if (flow == nullptr || flow->booked != turn) continue;
    flow->booked = never;
    serve(*flow);
  }
  is_serving_turns_ = false;
  due_.set(std::min(turns_.next_time(), timeline_.next_time()));
}

void Proxy::sweep() {
  const Time now = loop_.now();
  for (const std::unique_ptr<Flow>& flow : flows_) {
    if (!flow) continue;
    flow->up.trim();
    flow->down.trim();
    if (flow->subject.tally.proxy.memory_drops > 0) report(memory_trouble);
    if (flow->next_due() >= never && now - flow->last_active() >= *plan_.options.idle) close(*flow);
  }
  sweeper_.set(now + sweep_interval);
}

void Proxy::server_refused() {
  if (std::exchange(was_refused_, true)) return;
  report(fmt::format("No {} server answers at {}; start it, or check --to{}.", tcp_ ? "TCP" : "UDP",
                     plan_.options.server.text(), tcp_ ? "" : " and whether it needs --tcp"));
}

void Proxy::report(const std::string& trouble) {
  if (std::ranges::find(troubles_, trouble) != troubles_.end()) return;
  troubles_.push_back(trouble);
  if (on_trouble) on_trouble(trouble);
}

RunResult Proxy::finish() {
  on_trouble = nullptr;
  for (const std::unique_ptr<Flow>& flow : flows_) {
    if (flow) close(*flow);
  }
  ProxyTally& whole = ledger_.whole();
  if (udp_) whole.kernel_drops += udp_->kernel_drops() + udp_->failed_sends();
  if (whole.memory_drops > 0) report(memory_trouble);
  if (whole.kernel_drops > 0) {
    report(
        "The kernel dropped datagrams, on top of the link's loss. If the machine was not "
        "overloaded, raise net.core.rmem_max.");
  }
  RunResult result = ledger_.finish(loop_.now(), std::move(share_.run.divergences));
  result.digest = share_.run.digest;
  result.notes.insert(result.notes.end(), troubles_.begin(), troubles_.end());
  return result;
}

}  // namespace laglab
