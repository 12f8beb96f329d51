#include "study/shrink.hpp"

#include <algorithm>

#include "sim/interrupt.hpp"
#include "study/hunt_tree.hpp"
#include "study/shrink_moves.hpp"

namespace laglab {

namespace {

/// Any change deals the random faults out anew, so one seed alone would often miss a smaller case.
constexpr std::size_t seeds_a_candidate = 4;

/// `source` with no events and `link` as the room's.
ScenarioSource calmed(const ScenarioSource& source, const YamlPtr& link) {
  return with_node(with_node(source, {"events"}, nullptr), {"network"}, link);
}

/// The links, of a perfect one and the user's own, on which `specimen` is sound. A smaller scenario
/// must stay sound on them: otherwise it fails for being small, and no longer for its faults.
std::vector<YamlPtr> control_links(const Specimen& specimen, const ScenarioSource& base) {
  if (specimen.failure.is_divergence) return {};
  std::vector<YamlPtr> links{nullptr};
  if (const YamlNode* own = node_at(base, {"network"})) {
    links.push_back(std::make_shared<YamlNode>(*own));
  }
  std::erase_if(links, [&](const YamlPtr& link) {
    return reproduce(calmed(specimen.source, link), specimen.failure).has_value();
  });
  return links;
}

std::optional<Specimen> first_smaller(const Specimen& specimen, ShrinkMove move,
                                      const std::vector<YamlPtr>& controls, unsigned jobs) {
  const std::vector<ScenarioSource> candidates = move(specimen.source);
  const auto attempt = [&](std::size_t index) -> std::optional<Specimen> {
    const std::uint64_t seed = specimen.run.seed + index % seeds_a_candidate;
    const ScenarioSource source =
        with_text(candidates[index / seeds_a_candidate], {"seed"}, std::to_string(seed));
    std::optional<Specimen> smaller = reproduce(source, specimen.failure);
    const auto fails_on = [&](const YamlPtr& link) {
      return reproduce(calmed(source, link), specimen.failure).has_value();
    };
    if (smaller && std::any_of(controls.begin(), controls.end(), fails_on)) return std::nullopt;
    return smaller;
  };
  return first_specimen(candidates.size() * seeds_a_candidate, jobs, attempt).specimen;
}

}  // namespace

Shrunk shrink(Specimen specimen, const ScenarioSource& base, unsigned jobs,
              const std::function<void(int steps)>& progress) {
  if (progress) progress(0);
  Shrunk shrunk{std::move(specimen)};
  std::vector<YamlPtr> controls;
  try {
    controls = control_links(shrunk.specimen, base);
  } catch (const Interrupted&) {
    return shrunk;
  }
  for (int steps_before = -1; steps_before != shrunk.steps;) {
    steps_before = shrunk.steps;
    for (const ShrinkMove move : shrink_moves()) {
      while (std::optional<Specimen> smaller =
                 first_smaller(shrunk.specimen, move, controls, jobs)) {
        shrunk = {std::move(*smaller), shrunk.steps + 1};
        if (progress) progress(shrunk.steps);
      }
      if (interrupt_requested) return shrunk;
    }
  }
  return shrunk;
}

}  // namespace laglab
