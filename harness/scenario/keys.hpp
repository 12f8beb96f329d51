// The table of scenario keys, from which reading, defaults, effective settings and the reference
// all follow.
#pragma once

#include <string>
#include <vector>

#include "scenario/block.hpp"

namespace laglab {

/// One item of `clients`: a client, or with a `count` a group of like ones.
struct ClientEntry : ClientSpec {
  std::optional<int> count;
};

const Block<Scenario>& scenario_keys();
const Block<GameRules>& rule_keys();
const Block<NetcodeKeys>& netcode_keys();
const Block<LinkPatch>& link_keys();
const Block<ClientEntry>& client_keys();
const Block<Event>& event_keys();
const Block<Gate>& gate_keys();

struct BlockFacts {
  std::string name;
  std::string title;
  /// Each with its `fallback` filled in.
  std::vector<KeyFacts> keys;
};

std::vector<BlockFacts> describe_keys();

}  // namespace laglab
