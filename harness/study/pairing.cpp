#include "study/pairing.hpp"

#include <algorithm>
#include <map>

namespace laglab {

namespace {

using Places = std::vector<std::size_t>;

Params sorted_params(VariantRuns variant) {
  Params params = variant.front().params;
  std::ranges::sort(params);
  return params;
}

bool contradict(const Params& a, const Params& b) {
  return std::ranges::any_of(a, [&](const auto& one) {
    return std::ranges::any_of(
        b, [&](const auto& two) { return one.first == two.first && one.second != two.second; });
  });
}

std::map<std::string, Places> places_by_name(const std::vector<VariantRuns>& variants,
                                             bool by_name) {
  std::map<std::string, Places> places;
  for (std::size_t i = 0; i < variants.size(); ++i) {
    places[by_name ? variants[i].front().scenario : ""].push_back(i);
  }
  return places;
}

}  // namespace

std::vector<std::optional<std::size_t>> counterparts(const std::vector<VariantRuns>& bases,
                                                     const std::vector<VariantRuns>& variants,
                                                     bool by_name) {
  std::vector<std::optional<std::size_t>> found(variants.size());
  std::map<std::string, Places> bases_named = places_by_name(bases, by_name);
  for (const auto& [name, places] : places_by_name(variants, by_name)) {
    const Places& candidates = bases_named[name];
    if (places.size() == 1 && candidates.size() == 1) {
      found[places[0]] = candidates[0];
      continue;
    }
    std::map<Params, std::size_t> exact;
    for (const std::size_t base : candidates) exact.emplace(sorted_params(bases[base]), base);
    std::map<Params, std::size_t> left = exact;
    for (const std::size_t place : places) {
      const auto same = exact.find(sorted_params(variants[place]));
      if (same == exact.end()) continue;
      found[place] = same->second;
      left.erase(same->first);
    }
    for (const std::size_t place : places) {
      if (found[place]) continue;
      const auto fits = [&](const auto& base) {
        return !contradict(base.first, variants[place].front().params);
      };
      if (std::ranges::count_if(left, fits) == 1)
        found[place] = std::ranges::find_if(left, fits)->second;
    }
  }
  return found;
}

std::vector<RunPair> paired_by_seed(VariantRuns base, VariantRuns other) {
  std::map<std::uint64_t, const RunResult*> base_at;
  for (const RunResult& run : base) base_at.emplace(run.seed, &run);
  std::vector<RunPair> pairs;
  for (const RunResult& run : other) {
    const auto found = base_at.find(run.seed);
    if (found != base_at.end()) pairs.push_back({found->second, &run});
  }
  return pairs;
}

}  // namespace laglab
