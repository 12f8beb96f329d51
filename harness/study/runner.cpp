#include "study/runner.hpp"

#include <algorithm>
#include <mutex>

#include "core/hash.hpp"
#include "metrics/name_pool.hpp"
#include "metrics/variants.hpp"
#include "sim/interrupt.hpp"
#include "sim/isolation.hpp"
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

/// The cost of simulating `span` is about in proportion to this.
double work_in(const Scenario& scenario, Time span) {
  return to_seconds(span) * scenario.tick_rate.hertz() *
         static_cast<double>(scenario.clients.size());
}

/// The runs of a plan that fall to one shard.
class Study {
 public:
  Study(const Plan& plan, const RunnerOptions& options)
      : plan_(plan), options_(options), shard_(options.shard.value_or(Shard{})) {
    result_.runs.resize((plan.size() + shard_.count - shard_.index) / shard_.count);
    all_work_ = expected_work();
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

  /// Allows for each variant's worst seed being run again.
  double expected_work() const {
    double work = 0;
    for (std::size_t run = 0; run < result_.runs.size(); ++run) {
      const Scenario& variant = variant_of(run);
      const bool is_first = run == 0 || &variant_of(run - 1) != &variant;
      const bool runs_again = options_.detail && plan_.seeds > 1 && is_first;
      work += work_in(variant, variant.duration) * (runs_again ? 2 : 1);
    }
    return work;
  }

  RunResult simulate_counted(const Scenario& variant, std::uint64_t seed, int steps) {
    const auto count = [&](Time span) { work_done_ += work_in(variant, span); };
    if (!has_workers_)
      return options_.run(variant, seed, {.detail_steps = steps, .advanced = count});
    return run_isolated(
        variant, seed, [&] { return options_.run(variant, seed, {steps}); }, count);
  }

  void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) const {
    parallel_for(count, options_.jobs, work, [&] {
      if (!options_.progress) return;
      options_.progress(runs_done_, result_.runs.size(), std::min(work_done_ / all_work_, 1.0));
    });
  }

  /// Each run with users' own metrics comes with a list of its own, as large as its values.
  void share_names(RunResult& run) {
    const std::scoped_lock lock(names_guard_);
    run.metrics.names = names_.shared(run.metrics.names);
    for (ClientResult& client : run.clients)
      client.metrics.names = names_.shared(client.metrics.names);
  }

  void run_all() {
    in_parallel(result_.runs.size(), [&](std::size_t run) {
      const Scenario& variant = variant_of(run);
      const std::uint64_t nth_seed = place_in_plan(run) % plan_.seeds;
      const int steps = options_.detail && nth_seed == 0 ? detail_steps(plan_) : 0;
      result_.runs[run] = simulate_counted(variant, variant.seed + nth_seed, steps);
      share_names(result_.runs[run]);
      ++runs_done_;
    });
    result_.partial =
        std::erase_if(result_.runs, [](const RunResult& run) { return !run.settings; }) > 0;
  }

  /// A run is a pure function, so running the worst again costs less than recording every one.
  void add_detail_to_the_worst() {
    std::vector<std::size_t> lacking;
    for (const VariantRuns runs : variants_of(result_)) {
      const RunResult& worst = worst_run(runs);
      if (!worst.detail && !is_broken(worst)) lacking.push_back(&worst - result_.runs.data());
    }
    in_parallel(lacking.size(), [&](std::size_t index) {
      RunResult& run = result_.runs[lacking[index]];
      run.detail =
          simulate_counted(variant_of(lacking[index]), run.seed, detail_steps(plan_)).detail;
    });
    result_.partial = std::any_of(lacking.begin(), lacking.end(), [&](std::size_t run) {
      return !result_.runs[run].detail && interrupt_requested;
    });
  }

  const Plan& plan_;
  const RunnerOptions& options_;
  Shard shard_;
  /// Then every run has one, as forking beside a thread that simulates could copy a held lock.
  bool has_workers_ = std::ranges::any_of(plan_.variants, needs_worker);
  Result result_;
  std::mutex names_guard_;
  NamePool names_;
  double all_work_ = 0;
  std::atomic<double> work_done_{0};
  std::atomic<std::size_t> runs_done_{0};
};

}  // namespace

Result run_plan(const Plan& plan, const RunnerOptions& options) {
  return Study(plan, options).run();
}

}  // namespace laglab
