#include "metrics/gate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "metrics/errors.hpp"
#include "metrics/registry.hpp"
#include "metrics/suggest.hpp"

namespace laglab {

namespace {

struct Operator {
  std::string_view typed;
  std::string_view tidy;
  Comparison comparison;
};

// Each comes before any that it starts with.
constexpr std::array<Operator, 10> operators{{{"<=", "<=", Comparison::at_most},
                                              {">=", ">=", Comparison::at_least},
                                              {"==", "==", Comparison::equal},
                                              {"!=", "!=", Comparison::not_equal},
                                              {"\u2264", "<=", Comparison::at_most},
                                              {"\u2265", ">=", Comparison::at_least},
                                              {"\u2260", "!=", Comparison::not_equal},
                                              {"<", "<", Comparison::less},
                                              {">", ">", Comparison::greater},
                                              {"=", "==", Comparison::equal}}};

constexpr std::string_view blanks = " \t\r\n";

std::string_view after_blanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

const Metric& metric_named(std::string_view typed) {
  const std::string name = fold_name(typed);
  if (const Metric* metric = find_metric(name)) return *metric;
  std::vector<std::string> names;
  std::string members;
  for (const Metric& metric : all_metrics()) {
    names.push_back(metric.name);
    if (metric.name.starts_with(name + ".")) members += (members.empty() ? "" : ", ") + metric.name;
  }
  if (!members.empty()) {
    throw InputError(fmt::format("'{}' is a group of metrics; use one of {}", typed, members));
  }
  const std::string fix = did_you_mean(name, names);
  throw InputError(fmt::format("unknown metric '{}'{}", typed,
                               fix.empty() ? "; 'laglab list metrics' shows them all" : fix));
}

bool holds(const Gate& gate, double value) {
  if (std::isnan(value)) return false;
  switch (gate.comparison) {
    case Comparison::less: return value < gate.limit;
    case Comparison::at_most: return value <= gate.limit;
    case Comparison::equal: return value == gate.limit;
    case Comparison::not_equal: return value != gate.limit;
    case Comparison::at_least: return value >= gate.limit;
    case Comparison::greater: return value > gate.limit;
  }
  return false;
}

/// Orders values so that the gate holds for all of them if it holds for the greatest.
double badness(const Gate& gate, double value) {
  if (std::isnan(value)) return HUGE_VAL;
  switch (gate.comparison) {
    case Comparison::less:
    case Comparison::at_most: return value;
    case Comparison::equal: return std::abs(value - gate.limit);
    case Comparison::not_equal: return -std::abs(value - gate.limit);
    case Comparison::at_least:
    case Comparison::greater: return -value;
  }
  return value;
}

GateResult judge(const Gate& gate, const RunResult& run) {
  GateResult result{
      .check = gate.check, .scope = gate.scope, .expected_to_fail = gate.expected_to_fail};
  // A metric that only a user's server reports belongs to no client.
  const bool is_the_servers = gate.metric.starts_with(custom_prefix) && gate.scope.empty() &&
                              std::ranges::all_of(run.clients, [&](const ClientResult& client) {
                                return std::isnan(client.metrics[gate.metric]);
                              });
  if (gate.over_room || is_the_servers) {
    result.value = run.metrics[gate.metric];
  } else {
    std::vector<int> clients = gate.clients;
    if (clients.empty()) {
      clients.resize(run.clients.size());
      std::iota(clients.begin(), clients.end(), 0);
    }
    for (const int index : clients) {
      const ClientResult& client = run.clients.at(index);
      const double value = client.metrics[gate.metric];
      if (std::isnan(value) && !client.is_playing) continue;
      if (result.client.empty() || badness(gate, value) > badness(gate, result.value)) {
        result.value = value;
        result.client = client.name;
      }
    }
    // A gate that judged nobody has shown nothing.
    if (result.client.empty() && !clients.empty())
      result.client = run.clients[clients.front()].name;
  }
  result.passed = holds(gate, result.value);
  return result;
}

}  // namespace

Gate parse_gate(std::string_view text) {
  text = after_blanks(text);
  const auto* name_end = std::find_if(text.begin(), text.end(), [](unsigned char c) {
    return c <= ' ' || c > '~' || c == '<' || c == '>' || c == '=' || c == '!';
  });
  const std::string_view name(text.begin(), name_end);
  std::string_view rest = after_blanks(text.substr(name.size()));
  const auto* found = std::find_if(operators.begin(), operators.end(),
                                   [&](const Operator& op) { return rest.starts_with(op.typed); });
  if (found != operators.end()) rest = after_blanks(rest.substr(found->typed.size()));
  if (name.empty() || found == operators.end() || rest.empty() || rest.find_first_of("<>=") == 0) {
    throw InputError(
        fmt::format("'{}' is not a gate; write a metric, one of < <= == != >= >, and a value, "
                    "like 'prediction.error.p99 <= 1cm'",
                    text));
  }

  const Metric& metric = metric_named(name);
  Gate gate{.metric = metric.name, .comparison = found->comparison};
  try {
    gate.limit = parse_quantity(rest, metric.unit);
  } catch (const InputError& error) {
    throw InputError(fmt::format("the limit on {}: {}", metric.name, error.what()));
  }
  std::string limit(rest);
  std::erase_if(limit, [](char c) { return blanks.find(c) != std::string_view::npos; });
  gate.check = fmt::format("{} {} {}", metric.name, found->tidy, limit);
  return gate;
}

void apply_gates(const std::vector<Gate>& gates, RunResult& run,
                 const std::vector<std::string>& expected_divergences) {
  run.missing_divergences = expected_divergences;
  for (Divergence& divergence : run.divergences) {
    divergence.expected = std::ranges::count(expected_divergences, divergence.name) > 0;
    std::erase(run.missing_divergences, divergence.name);
  }
  run.gates.clear();
  for (const Gate& gate : gates) run.gates.push_back(judge(gate, run));
  run.passed =
      run.wrong_divergences() == 0 && std::ranges::all_of(run.gates, &GateResult::is_as_expected);
}

}  // namespace laglab
