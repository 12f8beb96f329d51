// Scenario files in, checked scenarios out. Every function throws InputError on bad input.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "scenario/scenario.hpp"

namespace laglab {

struct YamlNode;

/// A parsed file, from which any number of scenarios can be built.
struct ScenarioSource {
  std::string file;
  std::shared_ptr<const YamlNode> root;
};

ScenarioSource read_scenario_file(const std::string& path);
/// `file` names the text in messages and gives the default name.
ScenarioSource read_scenario_text(std::string_view text, const std::string& file);

/// Lets this process build scenarios that name a plug-in or a command, as LAGLAB_ALLOW_CODE=1 does.
void allow_code();

/// `overrides` are dotted keys with YAML values, as `--set` gives them.
Scenario build_scenario(const ScenarioSource& source, const Params& overrides = {});

/// The effective settings as YAML that loads to the same scenario.
std::string effective_yaml(const Scenario& scenario);

}  // namespace laglab
