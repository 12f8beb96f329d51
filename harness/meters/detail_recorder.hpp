// Boils a run down to the bounded series and paths that plots are drawn from.
#pragma once

#include <string>
#include <vector>

#include "meters/recorder.hpp"
#include "metrics/detail.hpp"
#include "metrics/result.hpp"

namespace laglab {

/// Keeps the stretch of a body's path around its worst error.
class PathCatcher {
 public:
  PathCatcher(int points, Rate tick_rate);

  void add(Time time, Vec3 predicted, Vec3 actual, bool measured);
  Path finish();

 private:
  struct Point {
    Time time;
    std::array<float, 2> predicted;
    std::array<float, 2> actual;
  };

  void keep_recent();

  std::size_t points_;
  Tick stride_;
  Tick until_point_ = 0;
  std::vector<Point> recent_;
  double worst_ = 0;
  /// Points still to come before the worst error is in the middle; 0 once it has been kept.
  std::size_t until_centred_;
  Path kept_;
};

class DetailRecorder final : public Recorder {
 public:
  struct Setup {
    int steps;
    std::size_t clients;
    Time duration;
    Time warmup;
    Rate tick_rate;
  };

  explicit DetailRecorder(const Setup& setup);

  void sampled(int client, Signal signal, Time time, double value) override;
  void compared(int client, Time time, Vec3 predicted, Vec3 actual) override {
    paths_[client].add(time, predicted, actual, time >= setup_.warmup);
  }
  void event_changed(int event, Time time, bool starts) override;

  /// All but the curves.
  Detail finish(const RunResult& run);

 private:
  std::vector<Series> series_of(std::span<const std::size_t> clients) const;

  Setup setup_;
  double steps_a_second_;
  /// By client, then signal, then step; below 0 where there is no sample.
  std::vector<float> peaks_;
  std::vector<PathCatcher> paths_;
  std::vector<FaultWindow> faults_;
  /// For each event, its latest place in `faults_`.
  std::vector<std::size_t> latest_window_;
};

}  // namespace laglab
