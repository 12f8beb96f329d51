#include "metrics/histogram.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "metrics/measure.hpp"

using namespace laglab;

TEST_CASE("percentiles are within 1% above the nearest rank whether merged or not") {
  Random random(3);
  for (const std::size_t count : {1, 2, 100, 101, 20'000}) {
    std::vector<double> samples;
    Histogram first;
    Histogram second;
    for (std::size_t index = 0; index < count; ++index) {
      samples.push_back(index % 3 == 1 ? 0 : std::exp(20 * random.unit() - 12));
      (index % 2 == 0 ? first : second).add(samples.back());
    }
    first.merge(second);
    std::sort(samples.begin(), samples.end());
    for (const std::size_t percent : {1, 50, 95, 99}) {
      const double exact = samples[(percent * count + 99) / 100 - 1];
      CHECK(first.percentile(static_cast<double>(percent)) >= exact);
      CHECK(first.percentile(static_cast<double>(percent)) <= exact * 1.008);
    }
    CHECK(first.max() == samples.back());
    CHECK(first.mean() * static_cast<double>(count) ==
          doctest::Approx(std::accumulate(samples.begin(), samples.end(), 0.0)));
  }
}

TEST_CASE("samples past the range keep an exact maximum") {
  Histogram samples;
  samples.add(1e-30);
  CHECK(samples.max() == 1e-30);
  samples.add(1e30);
  CHECK(samples.max() == 1e30);
  samples.add(0);
  CHECK(samples.percentile(33) == 0);
  CHECK(samples.percentile(50) == 1e-30);
}

TEST_CASE("a room pools samples and sums counts and averages rates") {
  Tally quiet;
  quiet.seconds = 10;
  quiet.up.wire_bytes = 1000;
  quiet.up.sent = 10;
  quiet.prediction_error.add(1);
  Tally busy;
  busy.seconds = 5;
  busy.up.wire_bytes = 1500;
  busy.up.sent = 30;
  busy.up.dropped = 10;
  busy.reconciliations = 1;
  for (int count = 0; count < 3; ++count) busy.prediction_error.add(5);

  const std::vector<const Tally*> both{&quiet, &busy};
  const MetricValues room = measure(both);
  CHECK(room["prediction.error.mean"] == 4);
  CHECK(room["link.up.sent"] == 40);
  CHECK(room["link.up.loss"] == 0.25);
  CHECK(room["bandwidth.up.wire"] == 200);
  CHECK(room["corrections.count"] == 0);
  CHECK(std::isnan(room["rtt.p50"]));
  CHECK(std::isnan(measure(std::span(both).first(1))["corrections.count"]));
}
