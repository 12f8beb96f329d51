#include "report/formats.hpp"

#include "report/json.hpp"

namespace laglab {

const std::vector<Format>& all_formats() {
  static const std::vector<Format> formats{{"json", "Write every metric as JSON", write_json}};
  return formats;
}

}  // namespace laglab
