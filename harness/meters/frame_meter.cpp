#include "meters/frame_meter.hpp"

#include <cmath>
#include <utility>

namespace laglab {

namespace {

/// Metres: a third of a body's width, and four times what snapshots round positions to.
constexpr double visible = 0.1;
/// An error that fades over at least this many seconds is seen as motion, not as a jump.
constexpr double quickest_easing = 0.1;
/// Clocks may run this much fast without it being a jump, and the render clock may step by
/// `visible_clock_step` seconds more.
constexpr double allowed_haste = 1.1;
constexpr double visible_clock_step = 0.1;
/// A drawn stretch may lag or lead the true one by about this much.
constexpr Time speed_reach = 300ms;
/// Averages jitter away, and follows a change of route within a second.
constexpr double transit_gain = 0.125;

/// Enough for the waits to overlap, in a kilobyte.
constexpr std::size_t error_batch = 128;

bool is_visible(Vec3 apart) { return dot(apart, apart) > visible * visible; }

}  // namespace

void FrameMeter::start_over() {
  has_own_ = false;
  moment_.reset();
  transit_.reset();
  drawn_.clear();
}

void FrameMeter::snapshot_taken(Tick tick) {
  const double transit = to_seconds(run_.arrival - run_.time_of(tick));
  transit_ = transit_ ? *transit_ + transit_gain * (transit - *transit_) : transit;
}

std::optional<Time> FrameMeter::view_age() const {
  if (!moment_ || subject_.is_of_old_server) return std::nullopt;
  return last_frame_ - run_.server_origin - *moment_;
}

void FrameMeter::drew(const OwnFrame* own, const RemoteFrame* others) {
  const double seconds = to_seconds(run_.now - last_frame_);
  last_frame_ = run_.now;
  if (!run_.is_measuring() || subject_.is_of_old_server) {
    has_own_ = false;
    moment_.reset();
    return;
  }
  is_frozen_ = false;
  if (own != nullptr && has_own_) judge_own(*own, seconds);
  corrected_ = {};
  was_corrected_ = false;
  if (others != nullptr) {
    judge_clock(others->moment, seconds);
    judge_poses(*others, seconds);
    ++tally_.with_others;
    tally_.extrapolated += others->extrapolated ? 1 : 0;
  }
  has_own_ = own != nullptr;
  if (has_own_) own_ = *own;
  tally_.drawn += own != nullptr || others != nullptr ? 1 : 0;
  tally_.frozen += is_frozen_ ? 1 : 0;
}

bool FrameMeter::is_really_moving() const {
  return subject_.slot != no_slot && truth_.longest_step(subject_.slot, truth_.newest(), 1) > 0;
}

void FrameMeter::judge_own(const OwnFrame& frame, double seconds) {
  if (frame.life != own_.life || (frame.life & 1) == 0) return;
  const Vec3 offset = frame.position - frame.simulated;
  const Vec3 offset_before = own_.position - own_.simulated;
  const InputNumber ticks = frame.shown - own_.shown;
  is_frozen_ = ticks == 0 && frame.position == own_.position && is_really_moving();

  // What the screen did that the simulation's own motion does not account for.
  Vec3 jump = offset - offset_before + corrected_;
  if (ticks > 1) {
    const double due = std::ceil(seconds * run_.tick_rate.hertz() / allowed_haste);
    const Vec3 motion = frame.simulated - own_.simulated - corrected_;
    jump = jump + motion * std::max(0.0, 1 - due / static_cast<double>(ticks));
  }
  easing_ = offset_before == Vec3{} ? 0 : std::max(easing_, length(offset_before));
  if (is_visible(jump) && length(jump) > visible + easing_ * seconds / quickest_easing) {
    ++tally_.own_discontinuities;
    // Easing only ever brings the drawn body closer to the simulated one.
    if (!was_corrected_ && length(offset) > length(offset_before) + visible) {
      ++tally_.drawing_faults;
      for (Recorder* recorder : run_.recorders)
        recorder->misdrew(subject_.index, run_.now, frame.shown, length(offset));
    }
  }
}

void FrameMeter::judge_clock(Time moment, double seconds) {
  if (transit_) {
    const double age = to_seconds(run_.now - run_.server_origin - moment);
    tally_.delay.add(std::max(0.0, age - *transit_));
  }
  clock_jumped_ = false;
  if (moment_ && seconds > 0) {
    const double passed = seconds * (1 + subject_.clock_drift);
    const double gained = std::abs(to_seconds(moment - *moment_) - passed);
    clock_jumped_ = gained > visible_clock_step + (allowed_haste - 1) * passed;
    if (!clock_jumped_) tally_.warp = std::max(tally_.warp, gained / passed);
  }
  moment_ = moment;
}

void FrameMeter::judge_poses(const RemoteFrame& frame, double seconds) {
  drawn_before_.swap(drawn_);
  const double worst_before = std::exchange(worst_squared_error_, 0);
  const double ticks = std::min(to_seconds(frame.moment) * run_.tick_rate.hertz(),
                                static_cast<double>(truth_.newest()));
  const auto tick = static_cast<Tick>(ticks);
  const Poses from = truth_.at(tick);
  if (ticks < 0 || from.empty()) {
    drawn_.clear();
    return;
  }
  const Poses to = truth_.at(std::min(tick + 1, truth_.newest()));
  const double share = ticks - static_cast<double>(tick);

  if (uncounted_ + frame.poses.size() > squared_errors_.size()) {
    count_errors();
    squared_errors_.resize(std::max(error_batch, frame.poses.size()));
  }
  drawn_.resize(frame.poses.size());
  Drawn* next = drawn_.data();
  double* squared = squared_errors_.data() + uncounted_;
  double worst = 0;
  for (const Pose& pose : frame.poses) {
    const EntityId id = pose.id;
    if (!pose.is_alive() || from[id].life != pose.life || to[id].life != pose.life) continue;
    const Vec3 error = pose.position - lerp(from[id].position, to[id].position, share);
    next->pose = pose;
    next++->error = error;
    worst = std::max(worst, *squared++ = dot(error, error));
  }
  drawn_.resize(next - drawn_.data());
  uncounted_ += drawn_.size();
  worst_squared_error_ = worst;
  // In nearly every frame each body is close to its true path, where it can neither jump nor
  // freeze. Two errors differ by at most the root of twice the sum of their squares.
  if (clock_jumped_ || 2 * (worst + worst_before) > visible * visible) judge_motions(tick, seconds);
}

void FrameMeter::count_errors() {
  const std::span<double> errors(squared_errors_.data(), std::exchange(uncounted_, 0));
  for (double& error : errors) error = std::sqrt(error);
  tally_.error.add(errors);
}

void FrameMeter::judge_motions(Tick tick, double seconds) {
  auto before = drawn_before_.begin();
  for (const Drawn& now : drawn_) {
    while (before != drawn_before_.end() && before->pose.id < now.pose.id) ++before;
    if (before != drawn_before_.end() && before->pose.id == now.pose.id &&
        before->pose.life == now.pose.life &&
        (clock_jumped_ || is_visible(now.error) || is_visible(now.error - before->error))) {
      judge_motion(*before, now, tick, seconds);
    }
  }
}

void FrameMeter::judge_motion(const Drawn& before, const Drawn& now, Tick tick, double seconds) {
  const Vec3 step = now.pose.position - before.pose.position;
  if (step == Vec3{}) {
    is_frozen_ =
        is_frozen_ || (is_visible(now.error) && truth_.longest_step(now.pose.id, tick, 1) > 0);
  } else if (is_visible(step)) {
    const double speed =
        run_.tick_rate.hertz() *
        truth_.longest_step(now.pose.id, tick, run_.tick_rate.ticks_covering(speed_reach));
    tally_.discontinuities += length(step) > visible + allowed_haste * speed * seconds ? 1 : 0;
  }
}

}  // namespace laglab
