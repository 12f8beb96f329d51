#include <set>

#include "metrics/divergences.hpp"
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

TEST_CASE("the manual's tables of divergences hold just those that can be expected") {
  std::set<std::string> listed;
  for (const std::string page : {"metrics", "your-game", "your-netcode"}) {
    const std::string text = source_file("docs/" + page + ".md");
    const std::size_t start = text.find("\n| divergence |");
    std::istringstream table(text.substr(start, text.find("\n\n", start) - start));
    for (std::string row; std::getline(table, row);) {
      std::istringstream cell(row.substr(0, row.find('|', 1)));
      for (std::string name; std::getline(cell, name, '`') && std::getline(cell, name, '`');)
        listed.insert(name);
    }
  }
  CHECK(listed == std::set(divergence_names().begin(), divergence_names().end()));
}
