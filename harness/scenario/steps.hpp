// A client's `script`: a name, or timed steps whose keys are the game's input fields.
#pragma once

#include "scenario/values.hpp"

namespace laglab {

void read_script(ClientSpec& client, const YamlNode& node, Reading& reading);
YamlPtr write_script(const ClientSpec& client, const Scenario& scenario);
/// Allows the scripts and input fields of every game.
shape::Shape script_shape();

}  // namespace laglab
