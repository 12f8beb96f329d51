// The ways to make a scenario smaller.
#pragma once

#include <span>
#include <vector>

#include "scenario/load.hpp"

namespace laglab {

/// Given a valid `editable_source`, lists smaller ones, the boldest first. Some may be invalid.
/// Each one lacks something or has a lower number, so moves cannot go on for ever.
using ShrinkMove = std::vector<ScenarioSource> (*)(const ScenarioSource&);

/// Those that make later runs cheaper come first. None touches the netcode under test.
std::span<const ShrinkMove> shrink_moves();

}  // namespace laglab
