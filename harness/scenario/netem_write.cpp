// Writes the tc command that comes nearest to a link.
#include <fmt/core.h>

#include <algorithm>

#include "scenario/netem.hpp"
#include "scenario/trace_fit.hpp"
#include "scenario/values.hpp"

namespace laglab {

namespace {

std::string percent(double share) { return fmt::format("{:.6g}%", share * 100); }
std::string milliseconds(Time time) { return fmt::format("{:.8g}ms", to_seconds(time) * 1000); }

/// Puts the plain settings that fit the link's trace in the trace's place.
void replace_trace(LinkSettings& link) {
  LinkSettings fitted;
  apply_layer({fit_trace(*link.replay.trace), {}}, Direction::up, fitted);
  link.latency += fitted.latency;
  if (fitted.jitter > link.jitter) {
    link.jitter = fitted.jitter;
    link.distribution = fitted.distribution;
  }
  if (fitted.loss > link.loss) {
    link.loss = fitted.loss;
    link.burst = fitted.burst;
  }
  if (fitted.rate > 0 && (link.rate == 0 || fitted.rate < link.rate)) link.rate = fitted.rate;
}

std::string delay_option(const LinkSettings& link) {
  const std::string delay = " delay " + milliseconds(link.latency);
  if (link.jitter == Time{}) return link.latency > Time{} ? delay : "";
  const char* table = link.distribution == DelayShape::uniform  ? ""
                      : link.distribution == DelayShape::normal ? " distribution normal"
                      : link.distribution == DelayShape::paretonormal ||
                              link.distribution == DelayShape::exponential
                          ? " distribution paretonormal"
                          : " distribution pareto";
  return fmt::format("{} {}{}", delay, milliseconds(link.jitter), table);
}

std::string chain_option(const LossChain& chain) {
  const auto& moves = chain.moves;
  const std::string start = percent(moves[0][1]) + " " + percent(moves[1][0]);
  if (chain.loss[3] == 0) {
    return fmt::format(" loss gemodel {} {} {}", start, percent(chain.loss[1]),
                       percent(chain.loss[0]));
  }
  return fmt::format(" loss state {} {} {} {}", start, percent(moves[1][2]), percent(moves[2][1]),
                     percent(moves[0][3]));
}

std::string loss_option(const LinkSettings& link, Rate send_rate) {
  if (link.loss == 0) return link.netem.chain ? chain_option(*link.netem.chain) : "";
  const double packets = link.burst.packets + to_seconds(link.burst.time) * send_rate.hertz();
  const bool is_shorter_than_chance = link.burst.packets == 0 && packets * (1 - link.loss) <= 1;
  if (link.loss >= 1 || is_shorter_than_chance) return " loss " + percent(link.loss);
  return fmt::format(" loss gemodel {} {}", percent(link.loss / (1 - link.loss) / packets),
                     percent(1 / packets));
}

std::string fault_options(const LinkSettings& link) {
  std::string options;
  if (link.duplicate > 0) options += " duplicate " + percent(link.duplicate);
  if (link.corrupt > 0) options += " corrupt " + percent(link.corrupt);
  const double reorder = std::max(link.reorder, link.netem.early);
  if (reorder > 0 && link.latency > Time{}) {
    options += " reorder " + percent(reorder);
    if (link.netem.gap > 1) options += fmt::format(" gap {}", link.netem.gap);
  }
  return options;
}

bool is_slot(const Cycle& hold) { return hold != Cycle{} && hold.length == hold.every; }

std::string queue_options(const LinkSettings& link) {
  std::string options;
  if (link.rate > 0) {
    options += fmt::format(" rate {:.10g}kbit", link.rate * 8 / 1000);
  } else if (link.jitter > Time{} && !link.jitter_reorders) {
    // Any rate makes netem keep order.
    options += " rate 100gbit";
  }
  const std::int64_t limit = link.netem.limit > 0 ? link.netem.limit : link.queue.packets;
  if (limit > 0 && limit != LinkSettings{}.queue.packets)
    options += fmt::format(" limit {}", limit);
  if (is_slot(link.hold)) options += " slot " + milliseconds(link.hold.every);
  return options;
}

std::vector<std::string> left_out(const LinkSettings& link) {
  std::vector<std::string> keys;
  if (link.replay.trace) keys.emplace_back("the trace's changes over time");
  if (link.outage != Cycle{}) keys.emplace_back("outage");
  if (link.hold != Cycle{} && !is_slot(link.hold)) keys.emplace_back("hold");
  if (link.reorder > 0 && link.latency == Time{}) keys.emplace_back("reorder");
  if (link.loss > 0 && link.netem.chain) keys.emplace_back("netem's loss model");
  if (link.queue.packets == 0) keys.emplace_back("queue");
  if (link.mtu > 0) keys.emplace_back("mtu");
  return keys;
}

}  // namespace

std::string tc_line(LinkSettings link, Rate send_rate) {
  if (link.replay.trace) replace_trace(link);
  const std::string options =
      delay_option(link) + loss_option(link, send_rate) + fault_options(link) + queue_options(link);
  const std::vector<std::string> missing = left_out(link);
  if (options.empty() && missing.empty()) return "";
  return fmt::format("tc qdisc replace dev eth0 root netem{}{}", options,
                     missing.empty() ? "" : "  # without " + join(missing));
}

}  // namespace laglab
