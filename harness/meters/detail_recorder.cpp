#include "meters/detail_recorder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace laglab {

namespace {

/// Long enough to show an error grow and be corrected.
constexpr Time path_span = 4s;
/// More lines than this cannot be told apart in a chart.
constexpr std::size_t most_clients = 12;
/// Shorter steps would often fall between two snapshots, and show as holes.
constexpr Time shortest_step = 100ms;
constexpr std::size_t no_window = SIZE_MAX;

std::array<float, 2> from_above(Vec3 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

DetailRecorder::Setup with_sane_steps(DetailRecorder::Setup setup) {
  setup.steps =
      static_cast<int>(std::clamp<std::int64_t>(setup.duration / shortest_step, 1, setup.steps));
  return setup;
}

std::vector<std::size_t> clients_to_show(const RunResult& run) {
  std::vector<std::size_t> chosen(run.clients.size());
  std::iota(chosen.begin(), chosen.end(), std::size_t{0});
  if (chosen.size() <= most_clients) return chosen;
  std::vector<std::tuple<bool, double, double>> badness;
  for (const ClientResult& client : run.clients) {
    const bool blamed = std::any_of(
        run.gates.begin(), run.gates.end(),
        [&](const GateResult& gate) { return !gate.passed && gate.client == client.name; });
    badness.emplace_back(blamed, std::fmax(0, client.metrics["prediction.error.max"]),
                         std::fmax(0, client.metrics["snapshots.gap.max"]));
  }
  std::stable_sort(chosen.begin(), chosen.end(),
                   [&](std::size_t a, std::size_t b) { return badness[a] > badness[b]; });
  chosen.resize(most_clients);
  std::sort(chosen.begin(), chosen.end());
  return chosen;
}

}  // namespace

PathCatcher::PathCatcher(int points, Rate tick_rate)
    : points_(points),
      stride_((tick_rate.ticks_covering(path_span) + points - 1) / points),
      until_centred_(points_) {
  kept_.seconds_per_point = to_seconds(tick_rate.time_of(stride_));
}

void PathCatcher::add(Time time, Vec3 predicted, Vec3 actual, bool measured) {
  if (const Vec3 error = predicted - actual; measured && dot(error, error) > worst_) {
    worst_ = dot(error, error);
    until_centred_ = points_ / 2 + 1;
  }
  if (--until_point_ > 0) return;
  until_point_ = stride_;
  if (recent_.size() == 2 * points_) {
    recent_.erase(recent_.begin(), recent_.begin() + static_cast<std::ptrdiff_t>(points_));
  }
  recent_.push_back({time, from_above(predicted), from_above(actual)});
  if (until_centred_ > 0 && --until_centred_ == 0) keep_recent();
}

void PathCatcher::keep_recent() {
  const std::span<const Point> last = std::span(recent_).last(std::min(points_, recent_.size()));
  kept_.predicted.clear();
  kept_.actual.clear();
  for (const Point& point : last) {
    kept_.predicted.push_back(point.predicted);
    kept_.actual.push_back(point.actual);
  }
  if (!last.empty()) kept_.start_seconds = to_seconds(last.front().time);
}

Path PathCatcher::finish() {
  if (until_centred_ > 0) keep_recent();
  return std::move(kept_);
}

DetailRecorder::DetailRecorder(const Setup& setup)
    : setup_(with_sane_steps(setup)),
      steps_a_second_(setup_.steps / to_seconds(setup.duration)),
      peaks_(setup.clients * signal_metrics.size() * setup_.steps, -1),
      paths_(setup.clients, PathCatcher(setup.steps / 2 + 1, setup.tick_rate)) {}

void DetailRecorder::sampled(int client, Signal signal, Time time, double value) {
  const int step = std::min(static_cast<int>(to_seconds(time) * steps_a_second_), setup_.steps - 1);
  const std::size_t series = client * signal_metrics.size() + static_cast<std::size_t>(signal);
  float& peak = peaks_[series * setup_.steps + step];
  peak = std::max(peak, static_cast<float>(value));
}

void DetailRecorder::event_changed(int event, Time time, bool starts) {
  latest_window_.resize(std::max<std::size_t>(latest_window_.size(), event + 1), no_window);
  std::size_t& latest = latest_window_[event];
  const double seconds = to_seconds(time);
  if (starts &&
      (latest == no_window || (seconds - faults_[latest].end_seconds) * steps_a_second_ >= 1)) {
    latest = faults_.size();
    faults_.push_back({seconds, 0, event});
  }
  faults_[latest].end_seconds = starts ? to_seconds(setup_.duration) : seconds;
}

std::vector<Series> DetailRecorder::series_of(std::span<const std::size_t> clients) const {
  std::vector<Series> all;
  for (std::size_t signal = 0; signal < signal_metrics.size(); ++signal) {
    std::vector<float> values(setup_.steps, std::numeric_limits<float>::quiet_NaN());
    bool any = false;
    for (const std::size_t client : clients) {
      const float* peaks = &peaks_[(client * signal_metrics.size() + signal) * setup_.steps];
      for (std::size_t step = 0; step < values.size(); ++step) {
        if (peaks[step] < 0) continue;
        values[step] = std::fmax(values[step], peaks[step]);
        any = true;
      }
    }
    if (any) all.push_back({std::string(signal_metrics[signal]), std::move(values)});
  }
  return all;
}

Detail DetailRecorder::finish(const RunResult& run) {
  std::vector<std::size_t> everybody(setup_.clients);
  std::iota(everybody.begin(), everybody.end(), std::size_t{0});
  Detail detail{.duration_seconds = to_seconds(setup_.duration),
                .warmup_seconds = to_seconds(setup_.warmup),
                .step_seconds = to_seconds(setup_.duration) / setup_.steps,
                .faults = std::move(faults_),
                .room = series_of(everybody)};
  for (const std::size_t client : clients_to_show(run)) {
    detail.clients.push_back(
        {run.clients[client].name, series_of({&client, 1}), paths_[client].finish()});
  }
  return detail;
}

}  // namespace laglab
