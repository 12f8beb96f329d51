// The name of every check that can break, which is what a scenario's `expect` is held against.
#pragma once

#include <string>
#include <vector>

namespace laglab {

inline const std::vector<std::string>& divergence_names() {
  static const std::vector<std::string> names{
      // In any run.
      "desync", "event_mismatch", "never_joined", "level_mismatch", "protocol_mismatch",
      "rng_draws", "snapshot_mismatch", "input_mismatch", "input_ran_twice", "tick_out_of_order",
      "link_imbalance",
      // Of users' games.
      "crash", "hang", "value_out_of_range", "not_a_number",
      // Of users' netcode.
      "bad_report", "bad_address", "oversize_datagram", "time_went_backwards", "runaway",
      "bad_call", "malformed_line", "exit", "code_failed", "unread_setting"};
  return names;
}

}  // namespace laglab
