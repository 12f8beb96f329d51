// `laglab proxy`: the simulator's link between any client and server.
#include "live/proxy/proxy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "report/text.hpp"
#include "scenario/limits.hpp"
#include "scenario/values.hpp"

namespace laglab {

namespace {

/// A flow takes a port of this machine, and there are no more than this.
constexpr std::uint64_t most_flows = 60'000;
/// Half of the least holds the largest datagram.
constexpr double least_queued = 200e3;
constexpr double most_queued = 64e9;

struct Arguments {
  std::optional<SocketAddress> listen;
  std::optional<SocketAddress> server;
  ProxyOptions proxy;
  /// From the options that are short for `--set`.
  Params shorthands;
  Params overrides;
  bool quiet = false;
  std::vector<OutputRequest> outputs;
};

/// Prints a line on standard error for each second that had traffic.
class LiveFigures {
 public:
  LiveFigures(EventLoop& loop, const Proxy& proxy, bool tcp)
      : proxy_(proxy),
        lost_word_(tcp ? "resent" : "lost"),
        timer_(loop, [&] { show(loop.now()); }) {
    timer_.set(1s);
  }

 private:
  void show(Time now) {
    const std::array<Traffic, 2>& traffic = proxy_.traffic();
    const auto count = [](const std::array<Traffic, 2>& both) {
      return both[0].sent + both[0].delivered + both[1].sent + both[1].delivered;
    };
    if (count(traffic) != count(before_)) {
      std::fputs(fmt::format("{:>4}s  {}  up {}  down {}\n", now / 1s,
                             counted(proxy_.open_flows(), "flow"), figures(0, now), figures(1, now))
                     .c_str(),
                 stderr);
    }
    before_ = traffic;
    shown_ = now;
    timer_.set((now / 1s + 1) * 1s);
  }

  std::string figures(int direction, Time now) const {
    const auto change = [&](auto member) {
      return proxy_.traffic()[direction].*member - before_[direction].*member;
    };
    const double seconds = to_seconds(now - shown_);
    const auto sent = static_cast<double>(change(&Traffic::sent));
    const auto delivered = static_cast<double>(change(&Traffic::delivered));
    return fmt::format(
        "{:.0f}/s, {}, {} {}, {}", sent / seconds,
        format_quantity(static_cast<double>(change(&Traffic::wire_bytes)) / seconds,
                        Unit::bytes_a_second),
        format_quantity(static_cast<double>(change(&Traffic::lost)) / sent, Unit::share),
        lost_word_,
        format_quantity(to_seconds(change(&Traffic::delay)) / delivered, Unit::seconds));
  }

  const Proxy& proxy_;
  const char* lost_word_;
  std::array<Traffic, 2> before_{};
  Time shown_{};
  Timer timer_;
};

ProxyPlan plan_of(Arguments& arguments, const Invocation& invocation) {
  if (!arguments.listen || !arguments.server) {
    throw InputError(
        "a proxy needs --listen, for the client to connect to, and --to, the server, as in: "
        "laglab proxy --listen 7000 --to 7777 --preset 4g");
  }
  arguments.proxy.listen = *arguments.listen;
  arguments.proxy.server = *arguments.server;
  Params overrides = arguments.shorthands;
  overrides.insert(overrides.end(), arguments.overrides.begin(), arguments.overrides.end());
  return plan_proxy(arguments.proxy,
                    invocation.operands.empty() ? read_scenario_text("name: proxy", "proxy")
                                                : read_scenario_file(invocation.operands.front()),
                    overrides);
}

ExitStatus run_proxy(Arguments& arguments, const Invocation& invocation) {
  const ProxyPlan plan = plan_of(arguments, invocation);
  const ProxyOptions& options = plan.options;
  const Outputs outputs(arguments.outputs, invocation.operands);
  for (const std::string& note : plan.notes) print_note(note);

  EventLoop loop;
  Proxy proxy(loop, plan);
  proxy.on_trouble = print_note;
  print_note(fmt::format(
      "listening on {} for {}, to {}, {}", proxy.address().text(), options.tcp ? "TCP" : "UDP",
      options.server.text(),
      options.duration == never ? "until Ctrl-C" : "for " + spell_time(options.duration)));
  std::optional<LiveFigures> figures;
  if (!arguments.quiet) figures.emplace(loop, proxy, options.tcp);
  Timer end(loop, [&] { loop.stop(); });
  end.set(options.duration);
  loop.run();

  Result result{.runs = {proxy.finish()}};
  result.partial = was_cut_short(options.duration);
  return present(result, outputs, invocation);
}

std::vector<OptionSpec> proxy_options(Arguments& arguments) {
  using Text = const std::string&;
  ProxyOptions& proxy = arguments.proxy;
  const auto sets = [&](const char* key) {
    return [&arguments, key](Text text) { arguments.shorthands.emplace_back(key, text); };
  };
  return {
      {"--listen", "HOST:PORT", "Where clients connect; a bare port is on loopback, and 0 is any",
       [&](Text text) { arguments.listen = resolve_address(text, "--listen"); }},
      {"--to", "HOST:PORT", "The server",
       [&](Text text) { arguments.server = resolve_address(text, "--to"); }},
      {"--tcp", "", "Carry TCP, and so WebSocket, in place of UDP",
       [&](Text) { proxy.tcp = true; }},
      {"--preset", "NAME", "A network from `list presets`", sets("network.preset")},
      {"--netem", "OPTIONS", "netem's options, for each direction", sets("network.netem")},
      set_option(arguments.overrides),
      {"--seed", "N", "The seed of the links' faults (default: the scenario's)", sets("seed")},
      duration_option(proxy.duration),
      named({"--idle", "TIME", "Close a flow after this much silence (default: 60s; never for TCP)",
             [&](Text text) { proxy.idle = read_time(text, 1ms, limits::duration); }}),
      {"--max-flows", "N", fmt::format("The most flows at once (default: {})", proxy.most_flows),
       [&](Text text) {
         proxy.most_flows = parse_whole_number("--max-flows", text, 1, most_flows);
       }},
      named({"--max-queued", "SIZE",
             fmt::format("The most that all links may hold (default: {})",
                         spell_quantity(static_cast<double>(proxy.most_queued), Unit::bytes)),
             [&](Text text) {
               proxy.most_queued = static_cast<std::size_t>(
                   read_quantity(text, Unit::bytes, least_queued, most_queued));
             }}),
      {"--quiet", "", "Print no live figures", [&](Text) { arguments.quiet = true; }}};
}

}  // namespace

CommandSpec proxy_command() {
  const auto arguments = std::make_shared<Arguments>();
  CommandSpec command{
      "proxy",
      "Put a faulty link between any client and server",
      {"laglab proxy --listen 7000 --to 7777 --preset 4g",
       "laglab proxy --listen 8081 --to 8080 --tcp --netem 'delay 50ms loss 2%'",
       "laglab proxy scenario.yaml --listen 7000 --to 7777 --duration 60s --json result.json"},
      {"FILE", "A scenario, for its links, events and gates", false},
      proxy_options(*arguments),
      [arguments](const Invocation& invocation) { return run_proxy(*arguments, invocation); }};
  add_report_options(command, arguments->outputs);
  return command;
}

}  // namespace laglab
