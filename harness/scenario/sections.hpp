// The values that are blocks or lists of blocks: links, clients, events and gates.
#pragma once

#include "scenario/block.hpp"

namespace laglab {

/// A link's `preset`, within one direction.
Key<LinkPatch> preset_key();

/// "METRIC OP VALUE".
shape::Shape check_shape();

ValueType<LinkLayer> layer_type();
ValueType<std::vector<ClientSpec>> clients_type();
ValueType<std::vector<Event>> events_type();
ValueType<std::vector<Gate>> gates_type();
ValueType<std::vector<std::string>> defects_type();
/// It marks gates, so it is read after them.
Key<Scenario> expect_key();

}  // namespace laglab
