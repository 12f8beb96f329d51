// What a proxy is asked to do, checked before any socket is opened.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "live/socket_address.hpp"
#include "scenario/load.hpp"

namespace laglab {

struct ProxyOptions {
  SocketAddress listen;
  SocketAddress server;
  bool tcp = false;
  Time duration = never;
  /// Empty is a minute under UDP, as for many NATs, and never under TCP, whose flows end by
  /// closing.
  std::optional<Time> idle;
  /// Each costs a socket or two and 50 to 150 kB.
  std::size_t most_flows = 1024;
  /// Five seconds of 50,000 datagrams a second, at 128 bytes each.
  std::size_t most_queued = 64'000'000;
};

struct ProxyPlan {
  ProxyOptions options;
  /// It holds only the gates that a proxy can judge.
  Scenario scenario;
  /// On what the proxy leaves out or changes.
  std::vector<std::string> notes;
};

/// Throws InputError.
ProxyPlan plan_proxy(const ProxyOptions& options, const ScenarioSource& source,
                     const Params& overrides);

/// Throws InputError if what is sent to `server` would come back to `listen`.
void refuse_loop(const SocketAddress& listen, const SocketAddress& server);

}  // namespace laglab
