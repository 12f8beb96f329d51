#include "study/runner.hpp"

#include <algorithm>

#include "core/hash.hpp"
#include "metrics/variants.hpp"
#include "sim/interrupt.hpp"
#include "sim/simulate.hpp"
#include "study/parallel.hpp"

namespace laglab {

namespace {

/// About a step for every two pixels of a chart, and fewer the more variants share a result.
int detail_steps(const Plan& plan) {
  return static_cast<int>(std::clamp<std::size_t>(3200 / plan.variants.size(), 16, 400));
}

std::uint64_t hash_of(const Plan& plan) {
  std::uint64_t hash = hash_text(LAGLAB_VERSION, plan.seeds);
  for (const Scenario& variant : plan.variants) {
    hash = hash_combine(hash_text(*variant.settings, hash), variant.seed);
    for (const auto& [key, value] : variant.params) hash = hash_text(value, hash_text(key, hash));
  }
  return hash;
}

/// A run's cost is about in proportion to this.
double work_in(const Scenario& scenario) {
  return to_seconds(scenario.duration) * scenario.tick_rate.hertz() *
         static_cast<double>(scenario.clients.size());
}

/// The runs of a plan that fall to one shard.
class Study {
 public:
  Study(const Plan& plan, const RunnerOptions& options)
      : plan_(plan), options_(options), shard_(options.shard.value_or(Shard{})) {
    result_.runs.resize((plan.size() + shard_.count - shard_.index) / shard_.count);
  }

  Result run() {
    run_all();
    if (options_.detail && !result_.partial) add_detail_to_the_worst();
    if (options_.shard) result_.shard = {shard_.index, shard_.count, hash_of(plan_), plan_.size()};
    return std::move(result_);
  }

 private:
  std::size_t place_in_plan(std::size_t run) const { return run * shard_.count + shard_.index - 1; }
  const Scenario& variant_of(std::size_t run) const {
    return plan_.variants[place_in_plan(run) / plan_.seeds];
  }

  void run_all() {
    double all_work = 0;
    for (std::size_t run = 0; run < result_.runs.size(); ++run)
      all_work += work_in(variant_of(run));
    std::atomic<std::size_t> runs_done{0};
    std::atomic<double> work_done{0};
    parallel_for(
        result_.runs.size(), options_.jobs,
        [&](std::size_t run) {
          const Scenario& variant = variant_of(run);
          const std::uint64_t nth_seed = place_in_plan(run) % plan_.seeds;
          const int steps = options_.detail && nth_seed == 0 ? detail_steps(plan_) : 0;
          result_.runs[run] = simulate(variant, variant.seed + nth_seed, {.detail_steps = steps});
          ++runs_done;
          work_done += work_in(variant);
        },
        [&] {
          if (options_.progress)
            options_.progress(runs_done, result_.runs.size(), work_done / all_work);
        });
    result_.partial =
        std::erase_if(result_.runs, [](const RunResult& run) { return !run.settings; }) > 0;
  }

  /// A run is a pure function, so running the worst again costs less than recording every one.
  void add_detail_to_the_worst() {
    std::vector<std::size_t> lacking;
    for (const VariantRuns runs : variants_of(result_)) {
      const RunResult& worst = worst_run(runs);
      if (!worst.detail) lacking.push_back(&worst - result_.runs.data());
    }
    parallel_for(lacking.size(), options_.jobs, [&](std::size_t index) {
      RunResult& run = result_.runs[lacking[index]];
      run.detail = simulate(variant_of(lacking[index]), run.seed, {detail_steps(plan_)}).detail;
    });
    result_.partial = std::any_of(lacking.begin(), lacking.end(),
                                  [&](std::size_t run) { return !result_.runs[run].detail; });
  }

  const Plan& plan_;
  const RunnerOptions& options_;
  Shard shard_;
  Result result_;
};

}  // namespace

Result run_plan(const Plan& plan, const RunnerOptions& options) {
  return Study(plan, options).run();
}

}  // namespace laglab
