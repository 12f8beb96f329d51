#include "sim/advice.hpp"

#include <fmt/core.h>

#include <cmath>

#include "metrics/cause.hpp"
#include "metrics/units.hpp"

namespace laglab {

namespace {

/// A rarer cause is not where to start, unless it is a bug.
constexpr double least_share = 0.2;
/// More slack than this would be felt more than the corrections that it prevents.
constexpr Time most_slack = 500ms;
/// Enough copies of an input are those with which a run like this one would lose so many.
constexpr double tolerable_losses = 0.1;

/// The run as it went for the client that one cause hit hardest.
struct Case {
  const Scenario& scenario;
  const NetcodeSettings& netcode;
  int client;
  const MetricValues& metrics;

  bool is_queued() const { return netcode.input_mode == InputMode::queue; }
  int ticks_in(Time time) const {
    return static_cast<int>(scenario.tick_rate.ticks_covering(time));
  }
  int most_ticks() const {
    return std::max(
        1, std::min({ticks_in(most_slack), ticks_in(netcode.max_rtt) - 1, max_input_frames / 2}));
  }
  /// For `auto`, what it came to on average: how long inputs waited at the server.
  int slack() const {
    const double waited =
        std::fmax(0, metrics["inputs.latency.mean"] - metrics["link.up.delay.mean"]);
    return netcode.input_slack.value_or(static_cast<int>(waited * scenario.tick_rate.hertz()));
  }
  std::string credit_for(Time spike) const {
    const Time credit =
        std::min<Time>(std::chrono::ceil<std::chrono::seconds>(spike), netcode.max_rtt);
    return spell_quantity(to_seconds(credit), Unit::seconds);
  }
  std::string slack_price(int ticks) const {
    return "a lead of " +
           format_quantity(to_seconds(scenario.tick_rate.time_of(ticks)), Unit::seconds);
  }
};

std::string set(std::string_view key, const auto& value) {
  return fmt::format(" --set {}={}", key, value);
}

/// By a two-state model of the uplink's measured losses.
int copies_needed(const Case& at) {
  const double spoilt = at.metrics["link.up.dropped"] + at.metrics["link.up.corrupted"];
  const double goes_on =
      std::fmax(1 - 1 / at.metrics["link.up.burst"], spoilt / at.metrics["link.up.sent"]);
  int copies = 2;
  for (double lost = spoilt * goes_on; lost > tolerable_losses && copies < max_input_frames;
       lost *= goes_on)
    ++copies;
  return copies;
}

std::string for_lost_inputs(const Case& at) {
  const auto mostly = [&](const std::string& why) {
    return 2 * at.metrics["link.up.dropped." + why] > at.metrics["link.up.dropped"];
  };
  if (mostly("outage")) return "the uplink was down, and no setting carries an input through that";
  if (mostly("queue")) return "the uplink's queue overflowed, so lower input_rate or redundancy";
  if (mostly("mtu")) return "messages were too large for the uplink, so lower netcode.mtu";

  // A copy helps only if it is sent, which is redundancy, and comes in time, which is slack.
  const int interval = at.ticks_in(at.netcode.input_rate.period() - 1us);
  const int had = at.is_queued() ? at.netcode.redundancy
                                 : std::min(at.netcode.redundancy, at.slack() + interval);
  const int slack = std::min(std::max((copies_needed(at) - 1) * interval, had), at.most_ticks());
  const int frames = std::min(slack + interval, max_input_frames);
  const bool more_frames = frames > at.netcode.redundancy;
  const bool more_slack = !at.is_queued() && slack > at.slack();
  const std::string settings = (more_frames ? set("netcode.redundancy", frames) : "") +
                               (more_slack ? set("netcode.input_slack", slack) : "");
  if (more_slack) {
    return fmt::format("raise {}input_slack, so that a later copy comes in time, for {}; try{}",
                       more_frames ? "redundancy and " : "", at.slack_price(slack), settings);
  }
  if (more_frames) return "raise redundancy, so that a later message brings them; try" + settings;
  return "the runs of loss were longer than redundancy and slack can usefully cover";
}

bool is_stalled(const Case& at) {
  return std::ranges::any_of(at.scenario.events, [&](const Event& event) {
    return event.action == Action::stall && std::ranges::count(event.clients, at.client) > 0;
  });
}

std::string for_late_commands(const Case& at, Time spike) {
  if (spike > at.netcode.command_credit) {
    return "raise command_credit, so that the server waits for them; try" +
           set("netcode.command_credit", at.credit_for(spike));
  }
  const int frames = std::min(at.ticks_in(spike) + 1, max_input_frames);
  if (at.metrics["link.up.reordered"] > 0 && frames > at.netcode.redundancy) {
    return "later commands overtook them, so raise redundancy; try" +
           set("netcode.redundancy", frames);
  }
  return "";
}

std::string for_late_ticks(const Case& at, Time spike) {
  if (spike > most_slack) {
    return "the uplink's delay spikes by more than slack can cover, so let commands queue; try" +
           set("netcode.input_mode", "queue") +
           set("netcode.command_credit", at.credit_for(spike)) +
           (at.netcode.input_slack ? set("netcode.input_slack", "auto") : "");
  }
  const int slack = std::min(at.ticks_in(spike) + 1, at.most_ticks());
  if (2 * spike < at.scenario.tick_rate.period() || slack <= at.slack()) return "";
  return fmt::format(
      "{}raise input_slack, for {}; try{}",
      at.netcode.input_slack ? "" : "auto slack learns of a spike only by meeting it, so ",
      at.slack_price(slack), set("netcode.input_slack", slack));
}

std::string for_late_inputs(const Case& at) {
  const Time spike =
      from_seconds(std::fmax(0, at.metrics["link.up.delay.max"] - at.metrics["link.up.delay.p50"]));
  const std::string stalls = "a client sends no inputs while it stalls, which no setting mends";
  const std::string remedy =
      at.is_queued() ? for_late_commands(at, spike) : for_late_ticks(at, spike);
  if (remedy.empty())
    return is_stalled(at)
               ? stalls
               : "the client fell behind the server, as after a change of route or a reconnect";
  return (is_stalled(at) ? stalls + "; for the rest, " : "") + remedy;
}

std::string remedy_for(Cause cause, const Case& at, const std::string& unequal_field) {
  switch (cause) {
    case Cause::input_lost: return for_lost_inputs(at);
    case Cause::input_late: return for_late_inputs(at);
    case Cause::server_event:
      return "no client can predict a death, a restart or whatever else moves a body outside "
             "step_player";
    case Cause::other_player:
      if (is_of_peers(at.scenario.model))
        return "no peer can predict what others press; more input_delay means fewer guesses";
      if (!at.scenario.rules.player_collision)
        return "no client can predict what others do; smoothing hides it";
      return "no client can predict a push; try" + set("rules.player_collision", "off");
    case Cause::simulation:
      return fmt::format(
          "the first field to differ is {}; the network is not at fault, so make "
          "the client's step and replay match the server's",
          unequal_field);
    case Cause::unknown: break;
  }
  if (at.metrics["inputs.latency.max"] + at.metrics["rtt.max"] / 2 > to_seconds(at.netcode.max_rtt))
    return "the round trip outlasts the input history, so raise max_rtt";
  return "the server ran every input as it was sent, so look at the client's step and the server's "
         "world";
}

Case worst_case(const Scenario& scenario, const RunResult& run, const std::string& metric) {
  const auto worst = std::ranges::max_element(run.clients, {}, [&](const ClientResult& client) {
    return std::fmax(0, client.metrics[metric]);
  });
  return {scenario, scenario.netcode, static_cast<int>(worst - run.clients.begin()),
          worst->metrics};
}

}  // namespace

std::vector<std::string> advise(const Scenario& scenario, const RunResult& run,
                                const std::string& unequal_field) {
  const double total = run.metrics["corrections.count"];
  std::vector<std::pair<double, Cause>> ranked;
  for (std::size_t index = 0; index < causes.size(); ++index) {
    const auto cause = static_cast<Cause>(index);
    const double count = run.metrics[facts_of(cause).metric()];
    if (count > 0 && (count >= least_share * total || cause == Cause::simulation))
      ranked.emplace_back(count, cause);
  }
  std::ranges::sort(ranked, std::greater<>());

  std::vector<std::string> advice;
  for (const auto& [count, cause] : ranked) {
    const CauseFacts& facts = facts_of(cause);
    advice.push_back(fmt::format(
        "{:.0f}% of the corrections ({} of {}) {}: {}", 100 * count / total, count, total,
        facts.phrase, remedy_for(cause, worst_case(scenario, run, facts.metric()), unequal_field)));
  }
  if (const double jumps = run.metrics["interpolation.discontinuities.drawing"]; jumps > 0) {
    advice.push_back(fmt::format(
        "jumps of a player's own body with no correction behind them ({}) come from the drawing: "
        "the network is not at fault, so draw only the predicted body",
        jumps));
  }
  return advice;
}

}  // namespace laglab
