// Draws the other entities in the past, between the snapshots that have come.
#pragma once

#include <optional>
#include <vector>

#include "netcode/authoritative/client/render_clock.hpp"
#include "netcode/authoritative/client/track.hpp"
#include "netcode/authoritative/protocol.hpp"
#include "netcode/authoritative/view.hpp"

namespace laglab {

class Interpolator {
 public:
  explicit Interpolator(const RoomFormat& format) : format_(format) {}

  /// Ticks go up.
  void take(Tick tick, const View& view, Time arrival);

  /// Null before the first snapshot.
  const RemoteFrame* draw(Time now);

  /// What the last frame showed.
  Poses poses() const { return frame_.poses; }
  /// The same, as the server can reproduce it; empty before the first frame.
  std::optional<Sight> sight() const;

 private:
  void renew_tracks();
  void change_stretches(Time previous);

  const RoomFormat& format_;
  std::optional<RenderClock> clock_;
  /// In order of id.
  std::vector<Track> tracks_;
  std::vector<Track> newcomers_;
  /// The snapshots' ticks, from the last one that the frame has passed.
  Fifo<Tick> ticks_;
  /// The two that the last frame was drawn from; -1 before the first.
  Tick from_ = -1;
  Tick to_ = -1;
  /// The tracks on the screen and their poses. Until `next_change_` only the positions change.
  std::vector<const Track*> shown_;
  std::vector<Pose> poses_;
  Time next_change_ = -never;
  /// Some track, shown or not, waits for its next sample.
  bool any_starved_ = false;
  /// No track is being eased from then on.
  Time all_eased_at_ = -never;
  RemoteFrame frame_;
};

}  // namespace laglab
