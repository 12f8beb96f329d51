// `proxy` as a user calls it. tests/live has its traffic.
#include <doctest/doctest.h>

#include "cli/shell.hpp"
#include "live/udp_socket.hpp"

using namespace laglab;

namespace {

struct ProxyShell : Shell {
  EventLoop loop;
  UdpSocket server{loop, UdpSocket::Role::bind, resolve_address("0", ""), [](const UdpPacket&) {}};
  std::string port = std::to_string(server.local_address().port);
  std::string proxy = "laglab proxy --duration 20ms --to " + port;
};

}  // namespace

TEST_CASE("proxy refuses what cannot work") {
  const ProxyShell shell;
  const auto error = [&](const std::string& options) {
    return shell.error_of(shell.proxy + " --listen " + options);
  };
  CHECK(shell.error_of(shell.proxy) == Holding("needs --listen"));
  CHECK(error("localhost:" + shell.port) == Holding("the proxy's own address"));
  CHECK(error("0.0.0.0:" + shell.port) == Holding("the proxy's own address"));
  CHECK(error("0 --preset 4gg") == Holding("4g"));
  CHECK(error("0 --set tick_rate=30") == Holding("a proxy uses only"));
  CHECK(error("0 --set network.transport=websocket") == Holding("needs --tcp"));
  CHECK(error("0 --idle 5") == Holding("--idle: "));
  CHECK(shell.error_of(
            "laglab proxy --duration 20ms --to 127.0.0.2:" + shell.port + " --listen " + shell.port,
            3) == Holding("the port is in use"));
}

TEST_CASE("a proxy's result says in every format that it is not reproducible") {
  const ProxyShell shell;
  const Outcome outcome = shell.run(shell.proxy +
                                    " --listen 0 --netem 'delay 5ms 1ms' --json r.json --csv r.csv "
                                    "--markdown r.md --html r.html --junit r.xml");
  CHECK(outcome.status == 0);
  CHECK(outcome.err == Holding("listening on 127.0.0.1:"));
  CHECK(shell.read("r.json") == Holding("\"reproducible\": false"));
  CHECK(shell.read("r.csv").starts_with("reproducible,"));
  for (const std::string& text :
       {outcome.out, shell.read("r.md"), shell.read("r.html"), shell.read("r.xml")}) {
    CHECK(text == Holding("Not reproducible"));
  }
  CHECK(shell.run("laglab report r.json").out == Holding("Not reproducible"));
}

TEST_CASE("a proxy's gate cannot pass without a client") {
  const ProxyShell shell;
  const Outcome outcome =
      shell.run(shell.proxy + " --listen 0 --set 'gates=proxy.dropped.kernel == 0'");
  CHECK(outcome.status == 1);
  CHECK(outcome.out == Holding("No client came"));
}
