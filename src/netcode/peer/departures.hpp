// Makes the players who stay agree on the tick at which one who has gone is last present.
#pragma once

#include <cstdint>
#include <vector>

#include "netcode/peer/input_table.hpp"

namespace laglab::peer {

/// Each may have a different number of the leaver's inputs, and may have confirmed them all. So
/// each stops listening to the leaver, says how many it has, and passes on those that another
/// lacks. When all who stay name the same leavers and the same counts, no count can grow again.
class Departures {
 public:
  Departures(const PeerContext& context, InputTable& inputs);

  bool is_gone(Slot slot) const { return (gone_ >> slot & 1) != 0; }
  bool is_settled() const { return settled_ == gone_; }
  void declare(Slot slot, bool timed_out);

  /// The end of a message to, or from, a player who is not gone.
  void write_report(BitWriter& writer, Slot to) const;
  void read_report(BitReader& reader, Slot from);

  /// Ends the leavers' inputs, if all now agree. Gives the set of those that it ended.
  std::uint32_t settle();

 private:
  /// The most that one player has said.
  struct Report {
    std::uint32_t gone = 0;
    /// By slot, once it has reported.
    std::vector<Tick> counts;
    bool wants_answer = false;
  };

  bool agrees(const Report& report) const;

  const PeerContext& context_;
  InputTable& inputs_;
  Slot self_;
  std::uint32_t gone_ = 0;
  std::uint32_t settled_ = 0;
  std::vector<Report> reports_;
};

}  // namespace laglab::peer
