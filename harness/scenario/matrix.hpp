// The axes of a sweep, from a scenario's `matrix` or from `--vary`.
#pragma once

#include <string>
#include <vector>

#include "scenario/load.hpp"
#include "scenario/yaml_tree.hpp"

namespace laglab {

/// Keys may be dotted or nested.
std::vector<Axis> read_matrix(const YamlNode& matrix);

/// The matrix of `source` once `overrides` are laid over it.
std::vector<Axis> matrix_of(const ScenarioSource& source, const Params& overrides);

/// `values` is "A,B,C", each of them YAML.
Axis read_axis(const std::string& key, const std::string& values);

/// Whether two dotted keys set the same thing, as `rtt` and `latency` do.
bool same_key(std::string_view a, std::string_view b);

}  // namespace laglab
