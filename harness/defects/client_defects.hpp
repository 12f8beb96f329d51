// The mistakes of a server's client. Each swaps one of its parts; `defects.cpp` says what it means.
#pragma once

#include "netcode/authoritative/client/parts.hpp"

namespace laglab::defects {

void stale_input_buffer(ClientParts& parts);
void replay_last_only(ClientParts& parts);
void no_replay(ClientParts& parts);
void snap_back_frame(ClientParts& parts);
void wrong_level_seed(ClientParts& parts);

// These know arena's mover and fields.
void no_client_collision(ClientParts& parts);
void tuning_drift(ClientParts& parts);
void one_sided_rounding(ClientParts& parts);
void rng_in_predicted_tick(ClientParts& parts);

}  // namespace laglab::defects
