// What plots are drawn from: time series, distributions and paths, all of bounded size.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace laglab {

/// The run, warm-up included, cut into equal steps.
struct Series {
  /// "prediction.error", "corrections.size", "snapshots.gap" or "rtt": each step's largest sample,
  /// so that peaks survive. "bandwidth.up.wire" or "bandwidth.down.wire": the most sent in a second
  /// that ends in the step.
  std::string metric;
  /// NaN where a step has no sample.
  std::vector<float> values;
};

/// Where a body was, seen from above, around the time of its worst error.
struct Path {
  double start_seconds = 0;
  double seconds_per_point = 0;
  /// x and y in metres; the two have the same length.
  std::vector<std::array<float, 2>> predicted;
  std::vector<std::array<float, 2>> actual;
};

struct ClientDetail {
  std::string name;
  std::vector<Series> series;
  Path path;
};

/// A pooled distribution, as its value at each of `curve_percents`.
struct Curve {
  /// Without ".*": "prediction.error".
  std::string metric;
  std::vector<float> values;
};

/// Closer together in the tail, where netcode goes wrong.
inline constexpr std::array<double, 25> curve_percents{
    0,  1,  5,  10, 20,   30, 40,   50,   60,   70,    80,    85, 90,
    93, 95, 97, 98, 98.5, 99, 99.5, 99.8, 99.9, 99.95, 99.99, 100};

/// When an event of the scenario was on. Repeats closer than a step are joined.
struct FaultWindow {
  double start_seconds = 0;
  double end_seconds = 0;
  /// Its index in the scenario's `events`.
  int event = 0;
};

struct Detail {
  double duration_seconds = 0;
  double warmup_seconds = 0;
  double step_seconds = 0;
  std::vector<FaultWindow> faults;
  /// Each step's worst client.
  std::vector<Series> room;
  /// All the clients, or in a large room the worst few.
  std::vector<ClientDetail> clients;
  std::vector<Curve> curves;
};

}  // namespace laglab
