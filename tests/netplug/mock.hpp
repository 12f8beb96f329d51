// Scenarios for mock.js, a netcode that a test writes in its settings.
#pragma once

#include "support/scenario_run.hpp"

namespace laglab {

/// `handlers` are the names of calls and their code. `rest` holds any other keys.
inline std::string mock_yaml(const Params& handlers, const std::string& rest = "",
                             const std::string& traits = "") {
  allow_code();
  std::string yaml = "duration: 3s\nwarmup: 1s\n" + rest +
                     "\nmodel:\n  command: [node, '" LAGLAB_SOURCE_DIR "/tests/netplug/mock.js'" +
                     (traits.empty() ? "" : ", " + traits) + "]\n";
  if (!handlers.empty()) yaml += "  settings:\n";
  for (const auto& [name, code] : handlers) yaml += "    " + name + ": \"" + code + "\"\n";
  return yaml;
}

}  // namespace laglab
