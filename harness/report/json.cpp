#include "report/json.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace laglab {

namespace {

using Json = nlohmann::ordered_json;

// Rises when a reader of the old layout would misread the new one.
constexpr int format_version = 1;

Json number(double value) {
  if (!std::isfinite(value)) return nullptr;
  const bool whole = value == std::floor(value) && std::abs(value) <= 0x1p53;
  return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json text_or_null(const std::string& text) { return text.empty() ? Json(nullptr) : Json(text); }

Json metrics_json(const MetricValues& metrics) {
  // Names are unique, so appending spares the search that each insertion would make.
  Json::object_t object;
  object.reserve(metrics.values.size());
  for (std::size_t i = 0; i < metrics.values.size(); ++i) {
    object.emplace_back((*metrics.names)[i], number(metrics.values[i]));
  }
  return object;
}

Json client_json(const ClientResult& client) {
  Json json;
  json["name"] = client.name;
  json["metrics"] = metrics_json(client.metrics);
  return json;
}

Json gate_json(const GateResult& gate) {
  return {{"check", gate.check},
          {"passed", gate.passed},
          {"value", number(gate.value)},
          {"client", text_or_null(gate.client)},
          {"scope", text_or_null(gate.scope)}};
}

Json divergence_json(const Divergence& divergence) {
  return {{"name", divergence.name},
          {"tick", divergence.tick},
          {"client", text_or_null(divergence.client)},
          {"field", text_or_null(divergence.field)},
          {"message", divergence.message}};
}

template <class Item>
Json array_of(const std::vector<Item>& items, Json (*convert)(const Item&)) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(convert(item));
  return array;
}

Json run_json(const RunResult& run) {
  Json json;
  json["scenario"] = run.scenario;
  // As text, because many readers hold numbers as doubles, which cannot hold every seed.
  json["seed"] = std::to_string(run.seed);
  json["params"] = Json::object();
  for (const auto& [key, value] : run.params) json["params"][key] = value;
  json["settings"] = run.settings ? Json::parse(*run.settings) : Json::object();
  json["passed"] = run.passed;
  json["digest"] = fmt::format("{:016x}", run.digest);
  json["metrics"] = metrics_json(run.metrics);
  json["clients"] = array_of(run.clients, client_json);
  json["gates"] = array_of(run.gates, gate_json);
  json["divergences"] = array_of(run.divergences, divergence_json);
  return json;
}

}  // namespace

void write_json(const Result& result, const Sink& sink) {
  sink(fmt::format(R"({{"format": {}, "version": "{}", "passed": {}, "runs": [)", format_version,
                   LAGLAB_VERSION, all_passed(result)));
  for (const RunResult& run : result.runs) {
    sink(&run == result.runs.data() ? "\n" : ",\n");
    sink(run_json(run).dump(2, ' ', false, Json::error_handler_t::replace));
  }
  sink("\n]}\n");
}

}  // namespace laglab
