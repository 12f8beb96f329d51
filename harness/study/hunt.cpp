#include "study/hunt.hpp"

#include <algorithm>
#include <atomic>

#include "metrics/errors.hpp"
#include "sim/interrupt.hpp"
#include "sim/simulate.hpp"
#include "study/hunt_tree.hpp"

namespace laglab {

namespace {

enum class DrawFate : std::uint8_t { unfinished, refused, passed, unjudged, failed };

std::optional<Specimen> try_draw(const HuntQuestion& question, std::uint64_t seed, DrawFate& fate) {
  ScenarioSource source;
  Scenario scenario;
  try {
    source = draw_scenario(question.base, question.bounds, seed);
    scenario = build_scenario(source);
  } catch (const InputError&) {
    fate = DrawFate::refused;
    return std::nullopt;
  }
  RunResult run = simulate(scenario, seed);
  const std::vector<Failure> failures = failures_of(scenario, run);
  if (failures.empty()) {
    fate = run.passed ? DrawFate::passed : DrawFate::unjudged;
    return std::nullopt;
  }
  fate = DrawFate::failed;
  return Specimen{std::move(source), std::move(run), failures.front()};
}

std::string refusal_at(const HuntQuestion& question, std::uint64_t seed) {
  try {
    build_scenario(draw_scenario(question.base, question.bounds, seed));
    return {};
  } catch (const InputError& error) {
    return error.what();
  }
}

HuntAnswer search(const HuntQuestion& question, const RunnerOptions& options) {
  std::vector<DrawFate> fates(question.seeds, DrawFate::unfinished);
  std::atomic<std::size_t> done{0};
  FirstSpecimen first = first_specimen(
      fates.size(), options.jobs,
      [&](std::size_t index) {
        std::optional<Specimen> specimen =
            try_draw(question, question.first_seed + index, fates[index]);
        ++done;
        return specimen;
      },
      [&] {
        const double share = static_cast<double>(done) / static_cast<double>(fates.size());
        if (options.progress) options.progress(done, fates.size(), share);
      });
  // How far other threads got past the find is a matter of chance.
  if (first.specimen) fates.resize(first.index + 1);
  const auto count = [&](DrawFate fate) -> std::size_t {
    return std::count(fates.begin(), fates.end(), fate);
  };
  HuntAnswer answer{.runs = fates.size() - count(DrawFate::unfinished) - count(DrawFate::refused),
                    .refused = count(DrawFate::refused),
                    .unjudged = count(DrawFate::unjudged),
                    .found = std::move(first.specimen)};
  if (answer.refused > 0) {
    const auto index = std::find(fates.begin(), fates.end(), DrawFate::refused) - fates.begin();
    answer.refusal = refusal_at(question, question.first_seed + index);
  }
  return answer;
}

}  // namespace

HuntQuestion hunt_question(const ScenarioSource& source, const PlanOptions& options,
                           HuntBounds bounds) {
  const std::uint64_t own_seed = build_scenario(source, options.overrides).seed;
  bounds.choices = swept_axes(source, options);
  bounds.ranges = take_ranges(bounds.choices);
  for (const auto& change : options.overrides) bounds.fixed_keys.push_back(change.first);
  HuntQuestion question{editable_source(source, options.overrides), std::move(bounds),
                        options.first_seed.value_or(own_seed), options.seeds};
  check_seeds(question.first_seed, question.seeds);
  check_bounds(question.base, question.bounds);
  return question;
}

HuntAnswer hunt(const HuntQuestion& question, const RunnerOptions& options,
                const std::function<void(int steps)>& shrink_progress) {
  HuntAnswer answer = search(question, options);
  if (answer.refused == question.seeds) {
    throw InputError("no draw was a valid scenario; the first: " + answer.refusal);
  }
  if (answer.found)
    answer.shrunk = shrink(*answer.found, question.base, options.jobs, shrink_progress);
  answer.interrupted = interrupt_requested;
  return answer;
}

}  // namespace laglab
