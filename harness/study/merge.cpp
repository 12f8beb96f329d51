#include "study/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "metrics/errors.hpp"
#include "metrics/variants.hpp"

namespace laglab {

namespace {

void check_shard(const SavedResult& part, const SavedResult& model) {
  const Shard& expected = *model.result.shard;
  const std::optional<Shard>& shard = part.result.shard;
  if (!shard || shard->study != expected.study || shard->count != expected.count ||
      shard->study_runs != expected.study_runs) {
    throw InputError(fmt::format(
        "'{}' is not a shard of the same study as '{}'; every shard needs the same scenarios, "
        "options and number of shards",
        part.file, model.file));
  }
  const std::size_t owed = (shard->study_runs + shard->count - shard->index) / shard->count;
  if (part.result.partial || part.result.runs.size() != owed) {
    throw InputError(
        fmt::format("'{}' is unfinished, with {} of its {} runs; run shard {}/{} again", part.file,
                    part.result.runs.size(), owed, shard->index, shard->count));
  }
}

/// Leaves the parts in order of shard.
void check_shards(std::vector<SavedResult>& parts, const SavedResult& model) {
  for (const SavedResult& part : parts) check_shard(part, model);
  const std::size_t count = model.result.shard->count;
  std::stable_sort(parts.begin(), parts.end(), [](const SavedResult& a, const SavedResult& b) {
    return a.result.shard->index < b.result.shard->index;
  });
  for (std::size_t place = 0; place < std::max(count, parts.size()); ++place) {
    if (place == parts.size() || parts[place].result.shard->index > place + 1) {
      throw InputError(fmt::format("shard {}/{} is missing", place + 1, count));
    }
    if (parts[place].result.shard->index <= place) {
      throw InputError(fmt::format("shard {}/{} is given twice, as '{}' and '{}'", place, count,
                                   parts[place - 1].file, parts[place].file));
    }
  }
}

void interleave_shards(std::vector<SavedResult>& parts, Result& merged) {
  const std::size_t runs = parts.front().result.shard->study_runs;
  merged.runs.reserve(runs);
  for (std::size_t run = 0; run < runs; ++run) {
    merged.runs.push_back(std::move(parts[run % parts.size()].result.runs[run / parts.size()]));
  }
  // Each shard kept the detail of its own worst seed.
  for (const VariantRuns variant : variants_of(merged)) {
    const RunResult* worst = &worst_run(variant);
    for (const RunResult& run : variant.subspan(1)) {
      if (&run != worst) merged.runs[&run - merged.runs.data()].detail.reset();
    }
  }
}

/// Whether one name would stand for different settings, or twice for one seed.
bool names_clash(const std::vector<SavedResult>& parts) {
  struct Seen {
    const RunResult* run;
    const std::string* file;
  };
  std::map<std::string, std::map<std::uint64_t, Seen>> seen;
  bool clash = false;
  for (const SavedResult& part : parts) {
    for (const RunResult& run : part.result.runs) {
      auto& seeds = seen[variant_label(run)];
      const auto [place, is_new] = seeds.emplace(run.seed, Seen{&run, &part.file});
      if (!is_new && *place->second.file == part.file) {
        throw InputError(
            fmt::format("'{}' gives seed {} of {} twice", part.file, run.seed, run.scenario));
      }
      clash = clash || !is_new || *seeds.begin()->second.run->settings != *run.settings ||
              *seeds.rbegin()->second.run->settings != *run.settings;
    }
  }
  return clash;
}

void set_side_by_side(std::vector<SavedResult>& parts, Result& merged) {
  const bool clash = names_clash(parts);
  std::map<std::string, std::size_t> place_of;
  std::vector<std::vector<RunResult>> variants;
  for (SavedResult& part : parts) {
    for (RunResult& run : part.result.runs) {
      if (clash) run.source = run.source.empty() ? part.file : part.file + ": " + run.source;
      const auto [place, is_new] = place_of.emplace(variant_label(run), variants.size());
      if (is_new) variants.emplace_back();
      variants[place->second].push_back(std::move(run));
    }
  }
  for (std::vector<RunResult>& runs : variants) {
    std::sort(runs.begin(), runs.end(),
              [](const RunResult& a, const RunResult& b) { return a.seed < b.seed; });
    std::move(runs.begin(), runs.end(), std::back_inserter(merged.runs));
  }
}

void join_findings(const Result& part, Result& merged) {
  merged.partial = merged.partial || part.partial;
  merged.contrasts.insert(merged.contrasts.end(), part.contrasts.begin(), part.contrasts.end());
  merged.limits.insert(merged.limits.end(), part.limits.begin(), part.limits.end());
  if (!part.baseline) return;
  if (!merged.baseline) merged.baseline = {.file = part.baseline->file};
  BaselineVerdict& all = *merged.baseline;
  all.runs_compared += part.baseline->runs_compared;
  all.passed = all.passed && part.baseline->passed;
  all.regressions.insert(all.regressions.end(), part.baseline->regressions.begin(),
                         part.baseline->regressions.end());
  std::set<std::string> said(all.mismatches.begin(), all.mismatches.end());
  for (const std::string& mismatch : part.baseline->mismatches) {
    if (said.insert(mismatch).second) all.mismatches.push_back(mismatch);
  }
}

}  // namespace

Result merge_results(std::vector<SavedResult> parts) {
  Result merged;
  const auto shard = std::find_if(parts.begin(), parts.end(),
                                  [](const SavedResult& part) { return part.result.shard; });
  if (shard != parts.end()) {
    check_shards(parts, *shard);
    interleave_shards(parts, merged);
  } else {
    set_side_by_side(parts, merged);
  }
  for (const SavedResult& part : parts) join_findings(part.result, merged);
  return merged;
}

}  // namespace laglab
