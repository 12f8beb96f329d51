#include "metrics/registry.hpp"
#include "support/generated_doc.hpp"

using namespace laglab;

TEST_CASE("the metrics page lists the metrics as they are") {
  std::string table = "\n| metric | meaning |\n|---|---|\n";
  std::string previous;
  for (const Metric& metric : all_metrics()) {
    const bool mirrors_up = metric.name.find(".down.") != std::string::npos;
    if (metric.family == previous || mirrors_up) continue;
    previous = metric.family;
    table += "| `" + metric.family + "` | " + metric.definition + " |\n";
  }
  check_generated_part("docs/metrics.md", table + "\n");
}
