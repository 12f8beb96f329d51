// The observations that a user's netcode may report: their names, their values, and the metrics
// that each brings.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "metrics/result.hpp"
#include "scenario/scenario.hpp"

namespace laglab::foreign {

/// A bit for each `laglab_report`.
using ReportSet = unsigned;
/// With 0 for those that were left out.
using ReportValues = std::array<double, 7>;

/// The scenario's input, and bodies that have only a position and a life.
GameSchema reported_schema(const Schema& input, int clients);

std::optional<int> find_report(std::string_view name);
std::string_view report_name(int kind);

/// Throws Misbehaviour for a value that is missing or out of range.
ReportValues checked_report(int kind, std::span<const double> values, int clients);

/// Takes the samples from each metric whose reports were never `made`, since its zeros would be
/// false, and adds advice that names the missing call for each gate on one.
void void_unreported(ReportSet made, bool has_server, const Scenario& scenario, RunResult& result);

}  // namespace laglab::foreign
