#include "live/proxy/ledger.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "metrics/measure.hpp"
#include "metrics/registry.hpp"
#include "scenario/values.hpp"
#include "sim/blank_result.hpp"

namespace laglab {

namespace {

template <class Part, class... Members>
void sum_into(Part& total, const Part& part, Members... members) {
  ((total.*members += part.*members), ...);
}

void merge(LinkTally& total, const LinkTally& part) {
  using T = LinkTally;
  sum_into(total, part, &T::sent, &T::delivered, &T::duplicated, &T::reordered, &T::corrupted,
           &T::resent, &T::dropped, &T::runs_of_drops, &T::payload_bytes, &T::wire_bytes,
           &T::peak_wire_bytes);
  for (std::size_t cause = 0; cause < total.dropped_by.size(); ++cause) {
    total.dropped_by[cause] += part.dropped_by[cause];
  }
  total.delay.merge(part.delay);
}

void merge(ProxyLinkTally& total, const ProxyLinkTally& part) {
  using T = ProxyLinkTally;
  sum_into(total, part, &T::loss, &T::latency, &T::jitter, &T::duplicate, &T::reorder, &T::corrupt);
  total.gap.merge(part.gap);
}

void merge(Tally& total, const Tally& part) {
  using T = ProxyTally;
  total.seconds += part.seconds;
  merge(total.up, part.up);
  merge(total.down, part.down);
  total.proxy.is_used = true;
  sum_into(total.proxy, part.proxy, &T::flows, &T::server_refusals, &T::kernel_drops,
           &T::memory_drops);
  total.proxy.lateness.merge(part.proxy.lateness);
  merge(total.proxy.up, part.proxy.up);
  merge(total.proxy.down, part.proxy.down);
}

/// Of one flow, or of several merged. What only the game could know has no samples.
MetricValues measure_flows(const Tally& tally) {
  const Tally* one = &tally;
  MetricValues metrics = measure({&one, 1});
  keep_seen_from(Vantage::traffic, metrics);
  for (std::size_t index = 0; index < metrics.values.size(); ++index) {
    const std::string& name = (*metrics.names)[index];
    if (name.ends_with(".peak") && tally.proxy.flows > 1) {
      metrics.values[index] /= static_cast<double>(tally.proxy.flows);
    }
  }
  return metrics;
}

/// The listener's share of these belongs to no flow.
bool is_of_whole_proxy(std::string_view metric) {
  return metric == "proxy.flows" || metric == "proxy.turned_away" ||
         metric == "proxy.dropped.kernel";
}

std::shared_ptr<const std::string> settings_for(const Scenario& scenario, Time duration) {
  auto settings = nlohmann::ordered_json::parse(*scenario.settings);
  settings["duration"] = spell_time(std::chrono::ceil<std::chrono::milliseconds>(duration));
  return std::make_shared<std::string>(settings.dump());
}

}  // namespace

Ledger::Ledger(const ProxyPlan& plan) : plan_(plan) { total_.proxy.is_used = true; }

void Ledger::add(const std::string& name, int client, const Tally& tally) {
  merge(total_, tally);
  if (rows_.size() < most_rows) return add_row(name, client, measure_flows(tally));
  merge(later_[client], tally);
}

void Ledger::add_row(const std::string& name, int client, MetricValues metrics) {
  rows_of_client_[client].push_back(static_cast<int>(rows_.size()));
  rows_.push_back({name, std::move(metrics)});
}

std::vector<Gate> Ledger::gates_on_rows() {
  std::vector<Gate> gates = plan_.scenario.gates;
  for (Gate& gate : gates) {
    gate.over_room = gate.over_room || is_of_whole_proxy(gate.metric);
    const std::vector<int> clients = std::exchange(gate.clients, {});
    if (gate.over_room || gate.scope.empty()) continue;
    for (const int client : clients) {
      const std::vector<int>& rows = rows_of_client_[client];
      gate.clients.insert(gate.clients.end(), rows.begin(), rows.end());
    }
    if (!gate.clients.empty()) continue;
    // A client that never came has no samples, and so fails.
    MetricValues nothing = measure_flows({});
    std::ranges::fill(nothing.values, no_samples);
    add_row(plan_.scenario.clients[clients.front()].name, clients.front(), std::move(nothing));
    gate.clients = rows_of_client_[clients.front()];
  }
  return gates;
}

RunResult Ledger::finish(Time duration, std::vector<Divergence> divergences) {
  const Scenario& scenario = plan_.scenario;
  RunResult result = blank_result(scenario, scenario.seed);
  result.settings = settings_for(scenario, duration);
  result.metrics = measure_flows(total_);
  result.divergences = std::move(divergences);
  result.live = true;
  result.notes = plan_.notes;
  for (const auto& [client, tally] : later_) {
    add_row(scenario.clients[client].name + " (later flows)", client, measure_flows(tally));
  }
  if (!later_.empty()) {
    result.notes.push_back(
        fmt::format("Flows after the first {} share a row, and gates see them pooled.", most_rows));
  }
  std::vector<Gate> gates = gates_on_rows();
  result.clients = std::move(rows_);
  apply_gates(gates, result);
  // With no traffic, a limit on drops would hold without having been tried.
  if (total_.proxy.flows == 0) {
    result.notes.emplace_back("No client came. Point the client at the address of --listen.");
    for (GateResult& gate : result.gates) {
      gate.value = no_samples;
      gate.passed = result.passed = false;
    }
  }
  return result;
}

}  // namespace laglab
