// A Result that fills every part of a report, with markup in each of its texts.
#pragma once

#include "metrics/variants.hpp"
#include "support/sample_run.hpp"

namespace laglab {

inline constexpr std::string_view hostile_name =
    "'\"></title><script>console.log('name ran')</script><img src=x onerror=console.log(1)>{0}";

inline RunResult hostile_run(const std::string& first, const std::string& second) {
  const std::string name(hostile_name);
  RunResult run = sample_run("corrections.cause." + name, {1}, 1);
  run.scenario = run.file = run.source = run.clients[0].name = name;
  run.params = {{name, name + first}, {name + "2", name + second}};
  run.passed = false;
  run.metrics = {std::make_shared<const std::vector<std::string>>(
                     std::vector<std::string>{"corrections.cause." + name, "rtt.mean"}),
                 {1, 0.1}};
  run.gates = {{name, false, 1, name, name}};
  run.divergences = {{name, 1, name, name, name}};
  const std::vector<Series> series{{name, {1, 2}}};
  const Path path{0, 1, {{0, 0}, {1, 1}}, {{0, 0}, {1, 2}}};
  run.detail = std::make_shared<const Detail>(
      Detail{2, 0.5, 1, {{1, 2, 0}}, series, {{name, series, path}}, {{name, {1, 2}}}});
  return run;
}

inline Result hostile_result() {
  const std::string name(hostile_name);
  Result result{.runs = {hostile_run("a", "a"), hostile_run("a", "b"), hostile_run("b", "a"),
                         hostile_run("b", "b")}};
  result.baseline = {name, 1, {{name, 1, name, name, 1, 3, 2}}, {name}, false};
  result.contrasts = {{variant_label(result.runs[0]),
                       variant_label(result.runs[1]),
                       1,
                       6,
                       {{.metric = name, .shift = Shift::worse, .one_sided = 1}}}};
  result.limits = {{name, {{name, name}}, {{1, 2}}, {name}}};
  return result;
}

}  // namespace laglab
