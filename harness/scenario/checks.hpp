// The rules that span several keys, which keep any setting from being silently ignored.
#pragma once

#include <initializer_list>
#include <string_view>

#include "scenario/scenario.hpp"
#include "scenario/yaml_tree.hpp"

namespace laglab {

/// Where to report a conflict between dotted `keys` under `node`: at one that an override set, else
/// at the first that is present, else at `node`.
Place blame(const YamlNode& node, std::initializer_list<std::string_view> keys);

// Each takes what was read and the node that it was read from.
void check_event(const Event& event, const YamlNode& node, const Scenario& scenario);
void check_timing(const Scenario& scenario, const YamlNode& root);
void check_netcode(const Scenario& scenario, const YamlNode& root);
void check_peers(const Scenario& scenario, const YamlNode& root);
void check_links(const Scenario& scenario, const YamlNode& root);

}  // namespace laglab
