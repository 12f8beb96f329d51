#include "report/formats.hpp"

#include <algorithm>

#include "report/json.hpp"

namespace laglab {

const std::vector<Format>& all_formats() {
  static const std::vector<Format> formats{{"json", "Write every metric as JSON", write_json}};
  return formats;
}

bool all_passed(const Result& result) {
  return std::all_of(result.runs.begin(), result.runs.end(),
                     [](const RunResult& run) { return run.passed; });
}

}  // namespace laglab
