// The keys `game` and `model`, which may name users' own code, and the consent that running it
// needs.
#pragma once

#include "scenario/block.hpp"

namespace laglab {

Key<Scenario> game_key();
Key<Scenario> model_key();
const Block<ForeignCode>& game_code_keys();
const Block<ForeignCode>& model_code_keys();

/// Reads the code that `root` names into `scenario`, and refuses it unless code is allowed. Only
/// this puts code into a scenario, so nothing can run without having passed here.
void admit_code(const YamlNode& root, Scenario& scenario);

}  // namespace laglab
