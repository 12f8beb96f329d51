#include "study/baseline_settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace laglab {

namespace {

using Json = nlohmann::json;

std::string shown(const Json& value) {
  if (value.is_null()) return "unset";
  return value.is_string() ? value.get<std::string>()
                           : value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Sections that list only what the user set. Every other key is always written, so a baseline that
/// lacks it is from a version that did not have it.
bool is_sparse(const std::string& key) {
  return key == "network" || key == "events" || key == "defects" || key == "script";
}

void collect(const Json& was, const Json& is, const std::string& path, bool sparse,
             std::vector<std::string>& changes) {
  if (was == is || (was.empty() && is.empty())) return;
  const auto member = [](const Json& object, const std::string& key) {
    return object.contains(key) ? object[key] : Json();
  };
  const auto is_map = [](const Json& value) { return value.is_object() || value.is_null(); };
  if (is_map(was) && is_map(is)) {
    Json keys = was.is_null() ? Json::object() : was;
    if (!is.is_null()) keys.update(is);
    for (const auto& item : keys.items()) {
      const std::string& key = item.key();
      if (path.empty() && (key == "gates" || key == "matrix" || key == "name")) continue;
      if (!was.contains(key) && !sparse && !is_sparse(key)) continue;
      collect(member(was, key), member(is, key),
              path.empty() ? key : fmt::format("{}.{}", path, key), sparse || is_sparse(key),
              changes);
    }
  } else if (was.is_array() && is.is_array() && was.size() == is.size()) {
    for (std::size_t i = 0; i < was.size(); ++i) {
      collect(was[i], is[i], fmt::format("{}[{}]", path, i), sparse, changes);
    }
  } else if ((was.is_array() || was.is_null()) && (is.is_array() || is.is_null())) {
    changes.push_back(fmt::format("{} listed {}, lists {}", path, was.size(), is.size()));
  } else {
    changes.push_back(fmt::format("{} was {}, is {}", path, shown(was), shown(is)));
  }
}

}  // namespace

std::vector<std::string> changed_settings(const std::string& baseline, const std::string& current) {
  std::vector<std::string> changes;
  if (baseline != current) collect(Json::parse(baseline), Json::parse(current), "", false, changes);
  return changes;
}

}  // namespace laglab
