// Edits to a scenario's YAML tree, which leave alone every key that they do not name.
#pragma once

#include <string>
#include <vector>

#include "scenario/load.hpp"
#include "scenario/yaml_tree.hpp"

namespace laglab {

/// Keys, and indices into lists.
using TreePath = std::vector<std::string>;

/// `source` with `overrides` laid over it, as one scenario with no name or matrix, whose clients,
/// events and gates are lists.
ScenarioSource editable_source(const ScenarioSource& source, const Params& overrides);

/// Null when there is nothing at `path`.
const YamlNode* node_at(const ScenarioSource& source, const TreePath& path);

/// Only the last part of `path` may be missing. A null `value` removes what is there, and with it
/// any list or block that this leaves empty.
ScenarioSource with_node(const ScenarioSource& source, const TreePath& path, const YamlPtr& value);
ScenarioSource with_text(const ScenarioSource& source, const TreePath& path, std::string text);

/// With the keys in the reference's order.
std::string source_yaml(const ScenarioSource& source);

}  // namespace laglab
