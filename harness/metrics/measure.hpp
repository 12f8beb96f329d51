// Turns tallies into the values of every metric.
#pragma once

#include <span>

#include "metrics/detail.hpp"
#include "metrics/metric_values.hpp"
#include "metrics/tally.hpp"

namespace laglab {

/// One tally gives that client's values, and all of a room's give the pooled ones.
MetricValues measure(std::span<const Tally* const> tallies);

enum class Vantage : std::uint8_t;

/// Takes the samples away from each metric that `measure` gave and `vantage` cannot show.
void keep_seen_from(Vantage vantage, MetricValues& metrics);

/// A distribution's members, in the order in which results list them.
void append_statistic_names(const std::string& name, std::vector<std::string>& names);
void append_statistics(const Histogram& samples, std::vector<double>& values);

/// The pooled shape of each distribution that has samples.
std::vector<Curve> measure_curves(std::span<const Tally* const> tallies);

}  // namespace laglab
