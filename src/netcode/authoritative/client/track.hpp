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

  bool is_gone_by(Time moment) const { return !newest().present && newest().time <= moment; }
  void prefetch_for_add() const { samples_.prefetch(samples_.size(), 2); }
  void prefetch_for_change() const { samples_.prefetch(1, 3); }

  /// Gives the next sample to fill.
  Sample& add(Time time) {
    if (until_ == never) until_ = -never;
    Sample& sample = samples_.extend();
    sample.time = time;
    return sample;
  }

  /// What is drawn holds until this moment, at which `change_stretch` is due.
  Time until() const { return until_; }
  /// The last frame depicted `previous`.
  void change_stretch(Time moment, Time previous, const NetcodeSettings& settings);

  bool is_shown() const { return shown_; }
  Word life() const { return life_; }
  /// Whether its position is a guess.
  bool is_starved() const { return until_ == never; }

  Vec3 on_stretch(Time moment) const {
    return end_ + velocity_ * static_cast<double>((std::min(moment, stops_at_) - ends_at_).count());
  }

  /// Before this moment, it is drawn off its stretch by what is left of its last wrong guess.
  Time eased_at() const { return eased_at_; }
  Vec3 position_at(Time moment, const NetcodeSettings& settings) const;

 private:
  /// The straight stretch being drawn, which holds `until_`. Velocity is in metres a nanosecond.
  Time until_ = -never;
  Time ends_at_{};
  Time stops_at_{};
  Vec3 end_;
  Vec3 velocity_;
  Word life_ = 0;
  bool shown_ = false;
  EntityId id_;

  /// How wrong the last guess was, which fades until `eased_at_`.
  Time eased_at_ = -never;
  Vec3 offset_;
  Fifo<Sample> samples_;
};

}  // namespace laglab
