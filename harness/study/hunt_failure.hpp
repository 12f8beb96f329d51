// What counts as a find in a hunt, and the first of many scenarios to show one.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "metrics/result.hpp"
#include "scenario/load.hpp"

namespace laglab {

/// A broken check or gate, whichever client it struck and whenever.
struct Failure {
  bool is_divergence = false;
  /// The divergence's name, or the gate's check.
  std::string name;
  /// The gate's scope.
  std::string scope;

  bool operator==(const Failure&) const = default;
};

/// A scenario, with its seed, that was seen to fail.
struct Specimen {
  ScenarioSource source;
  RunResult run;
  Failure failure;
};

/// Divergences come first. Left out are failures that say nothing about the netcode: a gate with no
/// samples, and a client that had no chance to join.
std::vector<Failure> failures_of(const Scenario& scenario, const RunResult& run);

/// Empty unless `source` is a valid scenario that shows `failure`.
std::optional<Specimen> reproduce(const ScenarioSource& source, const Failure& failure);

struct FirstSpecimen {
  std::optional<Specimen> specimen;
  std::size_t index = 0;
};

/// The specimen of the lowest index below `count`, however many `jobs` look for it.
FirstSpecimen first_specimen(std::size_t count, unsigned jobs,
                             const std::function<std::optional<Specimen>(std::size_t)>& attempt,
                             const std::function<void()>& while_waiting = {});

}  // namespace laglab
