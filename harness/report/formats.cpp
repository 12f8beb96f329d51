#include "report/formats.hpp"

#include "report/csv.hpp"
#include "report/html/page.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"
#include "report/markdown.hpp"
#include "report/trace.hpp"

namespace laglab {

const std::vector<Format>& all_formats() {
  static const std::vector<Format> formats{
      {"json", "Write every metric as JSON", write_json, true},
      {"csv", "Write every metric as CSV, one value a row", write_csv},
      {"markdown", "Write a summary for a pull request", write_markdown},
      {"html", "Write a report with plots, as one offline page", write_html, true},
      {"junit", "Write JUnit XML, with a case for each gate", write_junit},
      // Last, since it simulates again and can be interrupted.
      {"trace", "Write the worst run as a Chrome trace for Perfetto", nullptr, false, write_trace}};
  return formats;
}

}  // namespace laglab
