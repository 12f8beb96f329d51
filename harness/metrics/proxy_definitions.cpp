// The metrics that only a proxy has.
#include "metrics/defining.hpp"

namespace laglab::defining {

namespace {

using enum Better;

void add_direction(Definitions& all, const std::string& name, LinkTally Tally::*link,
                   ProxyLinkTally ProxyTally::*part) {
  const auto asked = [&](const std::string& key, Unit unit, double ProxyLinkTally::*sum) {
    all.push_back(ratio(
        name + ".asked." + key, unit, neither, "the link's `" + key + "`, as a mean over datagrams",
        [=](const Tally& tally) { return tally.proxy.*part.*sum; },
        number([=](const Tally& tally) { return tally.proxy.is_used ? (tally.*link).sent : 0; })));
  };
  asked("loss", Unit::share, &ProxyLinkTally::loss);
  asked("latency", Unit::seconds, &ProxyLinkTally::latency);
  asked("jitter", Unit::seconds, &ProxyLinkTally::jitter);
  asked("duplicate", Unit::share, &ProxyLinkTally::duplicate);
  asked("reorder", Unit::share, &ProxyLinkTally::reorder);
  asked("corrupt", Unit::share, &ProxyLinkTally::corrupt);
  all.push_back(distribution(name + ".gap", Unit::seconds,
                             "time between a flow's datagrams as they leave the proxy",
                             [=](const Tally& tally) -> auto& { return (tally.proxy.*part).gap; }));
}

}  // namespace

Definitions proxy_definitions() {
  const auto counter = [](std::string name, Better better, std::string meaning,
                          std::int64_t ProxyTally::*member) {
    return count(std::move(name), better, std::move(meaning), number(&Tally::proxy, member),
                 number(&Tally::proxy, &ProxyTally::is_used));
  };
  Definitions all{
      counter("proxy.flows", neither, "client addresses or connections that a proxy gave a link",
              &ProxyTally::flows),
      counter("proxy.turned_away", lower, "datagrams or connections for which no flow was free",
              &ProxyTally::turned_away),
      counter("proxy.server_refusals", lower, "datagrams or connections that found no server",
              &ProxyTally::server_refusals),
      counter("proxy.dropped.kernel", lower,
              "datagrams that the kernel dropped at the proxy's sockets, or would not send",
              &ProxyTally::kernel_drops),
      counter("proxy.dropped.memory", lower, "datagrams dropped because of `--max-queued`",
              &ProxyTally::memory_drops),
      distribution("proxy.lateness", Unit::seconds,
                   "the proxy's timing error: how long after it was due a datagram left",
                   within(&Tally::proxy, &ProxyTally::lateness))};
  add_direction(all, "proxy.up", &Tally::up, &ProxyTally::up);
  add_direction(all, "proxy.down", &Tally::down, &ProxyTally::down);
  return all;
}

}  // namespace laglab::defining
