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

  explicit Track(EntityId id) : id_(id) {}

  EntityId id() const { return id_; }
  const Sample& newest() const { return samples_.back(); }

  /// Gives the next sample to fill. Filling it in place is quicker than copying one just made.
  Sample& add(Time time) {
    if (until_ == never) until_ = -never;
    samples_.push_back({});
    Sample& sample = samples_[samples_.size() - 1];
    sample.time = time;
    return sample;
  }

  /// False if the entity is not to be seen at `moment`. The last frame depicted `previous`.
  bool draw(Time moment, Time previous, const NetcodeSettings& settings, Pose& pose) {
    if (moment >= until_) change_stretch(moment, previous, settings);
    pose.id = id_;
    pose.life = life_;
    pose.position = position_at(moment, settings);
    return shown_;
  }

  /// Whether the last pose was a guess.
  bool is_starved() const { return until_ == never; }

 private:
  void change_stretch(Time moment, Time previous, const NetcodeSettings& settings);
  Vec3 easing(Time moment, const NetcodeSettings& settings) const;

  Vec3 on_stretch(Time moment) const {
    return end_ + velocity_ * static_cast<double>((std::min(moment, stops_at_) - ends_at_).count());
  }

  Vec3 position_at(Time moment, const NetcodeSettings& settings) const {
    return moment < eased_at_ ? on_stretch(moment) + easing(moment, settings) : on_stretch(moment);
  }

  /// The straight stretch being drawn, which holds `until_`. Velocity is in metres a nanosecond.
  Time until_ = -never;
  Time ends_at_{};
  Time stops_at_{};
  Vec3 end_;
  Vec3 velocity_;
  bool shown_ = false;
  EntityId id_;
  Word life_ = 0;

  /// How wrong the last guess was, which fades until `eased_at_`.
  Time eased_at_ = -never;
  Vec3 offset_;
  Fifo<Sample> samples_;
};

}  // namespace laglab
