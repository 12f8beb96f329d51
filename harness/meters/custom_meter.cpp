#include "meters/custom_meter.hpp"

#include <fmt/core.h>

#include "metrics/measure.hpp"
#include "metrics/registry.hpp"

namespace laglab {

namespace {

/// More can only come from names that are made up on the way, which would grow without end.
constexpr std::size_t most_names = 64;

}  // namespace

CustomMeter::Kept* CustomMeter::find(std::string_view name, bool is_count, std::string& fault) {
  if (const auto found = kept_.find(name); found != kept_.end()) {
    if (found->second.counts.empty() != is_count) return &found->second;
    fault = fmt::format("it used the name {} for both `count` and `sample`", name);
  } else if (!is_custom_name(name)) {
    fault = "a metric's name must be 1 to 64 of a-z, 0-9 and _";
  } else if (kept_.size() == most_names) {
    fault = fmt::format("it named more than {} metrics of its own", most_names);
  } else {
    Kept& kept = kept_[std::string(name)];
    is_count ? kept.counts.assign(clients_ + 1, no_samples) : kept.samples.resize(clients_ + 1);
    return &kept;
  }
  return nullptr;
}

std::string CustomMeter::count(int client, std::string_view name, double amount) {
  std::string fault;
  Kept* kept = find(name, true, fault);
  if (kept == nullptr) return fault;
  if (!std::isfinite(amount)) return fmt::format("the count {} was given no finite number", name);
  double& total = kept->counts[client + 1];
  total = (std::isnan(total) ? 0 : total) + (run_.is_measuring() ? amount : 0);
  return "";
}

std::string CustomMeter::sample(int client, std::string_view name, double value) {
  std::string fault;
  Kept* kept = find(name, false, fault);
  if (kept == nullptr) return fault;
  if (!std::isfinite(value) || value < 0)
    return fmt::format("a sample of {} must be a finite number of 0 or more", name);
  if (run_.is_measuring()) kept->samples[client + 1].add(value);
  return "";
}

void CustomMeter::add_to(RunResult& result) const {
  if (kept_.empty()) return;
  auto names = std::make_shared<std::vector<std::string>>(*result.metrics.names);
  for (const auto& [name, kept] : kept_) {
    const std::string full = std::string(custom_prefix) + name;
    if (kept.counts.empty()) {
      Histogram pooled;
      for (const Histogram& samples : kept.samples) pooled.merge(samples);
      append_statistic_names(full, *names);
      append_statistics(pooled, result.metrics.values);
      for (std::size_t index = 0; index < clients_; ++index)
        append_statistics(kept.samples[index + 1], result.clients[index].metrics.values);
      continue;
    }
    names->push_back(full);
    double& total = result.metrics.values.emplace_back(0);
    for (const double count : kept.counts) total += std::isnan(count) ? 0 : count;
    for (std::size_t index = 0; index < clients_; ++index)
      result.clients[index].metrics.values.push_back(kept.counts[index + 1]);
  }
  result.metrics.names = names;
  for (ClientResult& client : result.clients) client.metrics.names = names;
}

}  // namespace laglab
