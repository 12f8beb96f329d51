// One remote entity's path through the snapshots that told of it.
#pragma once

#include "core/fifo.hpp"
#include "game/pose.hpp"
#include "netcode/authoritative/settings.hpp"

namespace laglab {

class Track {
 public:
  struct Sample {
    /// By the server's clock.
    Time time{};
    Vec3 position;
    Word life = 0;
    /// False for the first snapshot that lacks the entity.
    bool present = false;
  };

  explicit Track(EntityId id) { pose_.id = id; }

  EntityId id() const { return pose_.id; }
  const Sample& newest() const { return samples_.back(); }

  void add(const Sample& sample) {
    samples_.push_back(sample);
    if (until_ == never) until_ = -never;
  }

  /// Null if the entity is not to be seen at `moment`. The last frame depicted `previous`.
  const Pose* pose_at(Time moment, Time previous, const NetcodeSettings& settings) {
    if (moment >= until_) change_stretch(moment, previous, settings);
    if (!shown_) return nullptr;
    pose_.position = on_stretch(moment);
    if (moment < eased_at_) pose_.position = pose_.position + easing(moment, settings);
    return &pose_;
  }

  /// Whether the last pose was a guess.
  bool is_starved() const { return until_ == never; }

 private:
  void change_stretch(Time moment, Time previous, const NetcodeSettings& settings);
  Vec3 easing(Time moment, const NetcodeSettings& settings) const;

  Vec3 on_stretch(Time moment) const {
    return end_ + velocity_ * static_cast<double>((std::min(moment, stops_at_) - ends_at_).count());
  }

  /// The straight stretch being drawn, which holds `until_`. Velocity is in metres a nanosecond.
  Time until_ = -never;
  Time ends_at_{};
  Time stops_at_{};
  Vec3 end_;
  Vec3 velocity_;
  bool shown_ = false;
  Pose pose_;

  /// How wrong the last guess was, which fades until `eased_at_`.
  Time eased_at_ = -never;
  Vec3 offset_;
  Fifo<Sample> samples_;
};

}  // namespace laglab
