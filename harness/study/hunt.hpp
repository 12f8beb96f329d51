// Draws random scenarios until one fails, and shrinks that one.
#pragma once

#include "study/hunt_draw.hpp"
#include "study/runner.hpp"
#include "study/shrink.hpp"

namespace laglab {

struct HuntQuestion {
  /// An `editable_source`.
  ScenarioSource base;
  HuntBounds bounds;
  /// Each seed is one draw.
  std::uint64_t first_seed = 1;
  std::uint64_t seeds = 1;
};

struct HuntAnswer {
  /// Draws that ran, the failing one included.
  std::size_t runs = 0;
  /// Draws whose values did not go together, and why the first of them did not.
  std::size_t refused = 0;
  std::string refusal;
  /// Runs that failed only in ways that `failures_of` leaves out.
  std::size_t unjudged = 0;
  /// The failing draw of the lowest seed, and what it shrank to.
  std::optional<Specimen> found;
  std::optional<Shrunk> shrunk;
  bool interrupted = false;
};

/// Adds to `bounds` the keys that `options` and the scenario's `matrix` set or vary. Throws
/// InputError if they do not fit the scenario.
HuntQuestion hunt_question(const ScenarioSource& source, const PlanOptions& options,
                           HuntBounds bounds);

/// The answer does not depend on `options.jobs`. Throws InputError if every draw was refused.
HuntAnswer hunt(const HuntQuestion& question, const RunnerOptions& options,
                const std::function<void(int steps)>& shrink_progress = {});

}  // namespace laglab
