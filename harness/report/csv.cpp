#include "report/csv.hpp"

#include <fmt/compile.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "metrics/registry.hpp"
#include "report/text.hpp"

namespace laglab {

namespace {

/// A spreadsheet runs a cell that starts with one of these signs, but "-0.5%" is only a number.
bool reads_as_formula(std::string_view text) {
  const std::size_t start = text.find_first_not_of(' ');
  if (start == std::string_view::npos) return false;
  if (text[start] == '-' && text.size() > start + 1) {
    return text.find_first_not_of("0123456789.%", start + 1) != std::string_view::npos;
  }
  return std::string_view("=+-@").find(text[start]) != std::string_view::npos;
}

std::string field(std::string_view raw) {
  std::string text = printable(raw);
  if (reads_as_formula(text)) text.insert(0, 1, '\'');
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string_view unit_name(Unit unit) {
  switch (unit) {
    case Unit::metres: return "m";
    case Unit::seconds: return "s";
    case Unit::bytes: return "B";
    case Unit::bytes_a_second: return "B/s";
    case Unit::share: return "share";
    case Unit::hertz: return "Hz";
    case Unit::number: break;
  }
  return "";
}

/// In order of first use. The seed has a column of its own.
std::vector<std::string> param_keys(const std::vector<VariantRuns>& variants) {
  std::vector<std::string> keys;
  for (const VariantRuns runs : variants) {
    for (const auto& [key, value] : runs.front().params) {
      if (key != "seed" && std::find(keys.begin(), keys.end(), key) == keys.end()) {
        keys.push_back(key);
      }
    }
  }
  return keys;
}

std::string variant_fields(const RunResult& run, const std::vector<std::string>& keys) {
  std::string fields = field(run.source) + ',' + field(run.scenario) + ',';
  for (const std::string& key : keys) {
    const auto given = std::find_if(run.params.rbegin(), run.params.rend(),
                                    [&](const auto& param) { return param.first == key; });
    if (given != run.params.rend()) fields += field(given->second);
    fields += ',';
  }
  return fields;
}

/// Spells each metric's name and unit once for all the rows that share a list of names.
class MetricRows {
 public:
  std::string_view of(const std::string& lead, const MetricValues& metrics) {
    std::vector<Ends>& ends = ends_[metrics.names.get()];
    while (ends.size() < metrics.values.size()) {
      const std::string& name = (*metrics.names)[ends.size()];
      ends.push_back({field(name) + ',', fmt::format(",{}\n", unit_name(unit_of_metric(name)))});
    }
    text_.clear();
    for (std::size_t i = 0; i < metrics.values.size(); ++i) {
      text_.append(lead);
      text_.append(ends[i].before);
      const double value = metrics.values[i];
      if (std::isfinite(value)) fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}"), value);
      text_.append(ends[i].after);
    }
    return {text_.data(), text_.size()};
  }

 private:
  /// What stands around a value.
  struct Ends {
    std::string before;
    std::string after;
  };

  std::map<const std::vector<std::string>*, std::vector<Ends>> ends_;
  fmt::memory_buffer text_;
};

}  // namespace

void write_csv(const Result& result, const Sink& sink) {
  const std::vector<VariantRuns> variants = variants_of(result);
  const std::vector<std::string> keys = param_keys(variants);
  // In every row, so that the mark survives sorting and filtering.
  const std::string mark = result.partial ? "true," : "";
  const bool any_live = std::ranges::any_of(result.runs, &RunResult::live);
  sink(fmt::format("{}{}source,scenario,", result.partial ? "partial," : "",
                   any_live ? "reproducible," : ""));
  for (const std::string& key : keys) sink(field(key) + ',');
  sink("seed,client,metric,value,unit\n");

  MetricRows rows;
  for (const VariantRuns runs : variants) {
    const char* reproducible = runs.front().live ? "false," : "true,";
    const std::string variant =
        mark + (any_live ? reproducible : "") + variant_fields(runs.front(), keys);
    for (const RunResult& run : runs) {
      const auto write = [&](std::string_view client, const MetricValues& metrics) {
        sink(rows.of(fmt::format("{}{},{},", variant, run.seed, field(client)), metrics));
      };
      write("", run.metrics);
      for (const ClientResult& client : run.clients) write(client.name, client.metrics);
    }
  }
}

}  // namespace laglab
