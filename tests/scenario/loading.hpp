// Short ways for tests to load a scenario and to see why one is refused.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "metrics/errors.hpp"
#include "scenario/load.hpp"

namespace laglab {

inline Scenario load(const std::string& text, const Params& overrides = {}) {
  return build_scenario(read_scenario_text(text, "s.yaml"), overrides);
}

struct BadFile {
  std::string text;
  /// What the message starts with, and something that it goes on to say.
  std::string place;
  std::string cause;
  Params overrides;
};

inline void check_refusals(const std::vector<BadFile>& refusals) {
  for (const BadFile& refusal : refusals) {
    std::string message = "accepted";
    try {
      load(refusal.text, refusal.overrides);
    } catch (const InputError& error) {
      message = error.what();
    }
    INFO(refusal.text.substr(0, 200), " -> ", message);
    CHECK(message.starts_with(refusal.place));
    CHECK(message.find(refusal.cause) != std::string::npos);
  }
}

inline std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int time = 0; time < times; ++time) all += text;
  return all;
}

inline LinkSettings link_of(const Scenario& scenario, int client, Direction direction) {
  LinkSettings link;
  apply_layer(scenario.network, direction, link);
  apply_layer(scenario.clients[client].network, direction, link);
  return link;
}

}  // namespace laglab
