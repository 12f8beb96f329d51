// Judges each frame that one client draws: against the truth, and against the frame before.
#pragma once

#include <optional>
#include <vector>

#include "meters/run_state.hpp"
#include "meters/truth.hpp"

namespace laglab {

class FrameMeter {
 public:
  FrameMeter(Subject& subject, const Truth& truth) : subject_(subject), truth_(truth) {}

  void start_over();
  void snapshot_taken(Tick tick);
  void reconciled(Vec3 moved) {
    corrected_ = corrected_ + moved;
    was_corrected_ = was_corrected_ || moved != Vec3{};
  }
  void drew(const OwnFrame* own, const RemoteFrame* others);

  void finish() { count_errors(); }

  /// How old the world on the screen was at the last frame; empty before the first.
  std::optional<Time> view_age() const;

 private:
  struct Drawn {
    Pose pose;
    /// From where it really was at the frame's moment.
    Vec3 error;
  };

  void count_errors();
  void judge_own(const OwnFrame& frame, double seconds);
  void judge_clock(Time moment, double seconds);
  void judge_poses(const RemoteFrame& frame, double seconds);
  void judge_motions(Tick tick, double seconds);
  void judge_motion(const Drawn& before, const Drawn& now, Tick tick, double seconds);
  bool is_really_moving() const;

  Subject& subject_;
  RunState& run_ = subject_.run;
  FrameTally& tally_ = subject_.tally.frames;
  const Truth& truth_;
  Time last_frame_{};
  bool is_frozen_ = false;
  bool clock_jumped_ = false;

  bool has_own_ = false;
  OwnFrame own_;
  /// What reconciliations have moved the body by since the last frame.
  Vec3 corrected_;
  bool was_corrected_ = false;
  /// The largest offset since the body was last drawn where it was simulated.
  double easing_ = 0;

  std::optional<Time> moment_;
  /// The usual seconds from a tick to its snapshot's arrival.
  std::optional<double> transit_;
  double worst_squared_error_ = 0;
  std::vector<Drawn> drawn_;
  std::vector<Drawn> drawn_before_;
  /// Errors are counted many frames at a time, so that the waits for square roots and for the
  /// histogram's memory overlap.
  std::vector<double> squared_errors_;
  std::size_t uncounted_ = 0;
};

}  // namespace laglab
