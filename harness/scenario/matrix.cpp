#include "scenario/matrix.hpp"

#include <fmt/core.h>

#include <set>

#include "metrics/suggest.hpp"
#include "scenario/overrides.hpp"

namespace laglab {

namespace {

Axis axis_of(const std::string& key, const YamlNode& list) {
  if (!list.is_list() || list.items.empty()) {
    refuse(list.place, fmt::format("{} needs a list of values, such as [0%, 5%]", key));
  }
  Axis axis{key};
  std::set<std::string> seen;
  for (const YamlPtr& item : list.items) {
    if (item->kind == YamlNode::Kind::empty) refuse(item->place, key + " has an empty value");
    // JSON is YAML on one line.
    axis.values.push_back(item->is_text() ? item->text : to_json(*item));
    if (!seen.insert(axis.values.back()).second) {
      refuse(item->place, fmt::format("{} has the value {} twice", key, axis.values.back()));
    }
  }
  return axis;
}

void add_axes(const YamlNode& map, const std::string& prefix, std::vector<Axis>& axes) {
  for (const YamlEntry& entry : map.entries) {
    const std::string key = prefix + entry.key;
    if (entry.value->is_map()) {
      add_axes(*entry.value, key + ".", axes);
      continue;
    }
    for (const Axis& earlier : axes) {
      if (!same_key(earlier.key, key)) continue;
      refuse(entry.place, fmt::format("the matrix already sweeps {}; keep one", earlier.key));
    }
    axes.push_back(axis_of(key, *entry.value));
  }
}

std::string canonical(std::string_view key) {
  const std::string folded = fold_name(key);
  return folded.ends_with(".rtt") ? folded.substr(0, folded.size() - 3) + "latency" : folded;
}

}  // namespace

std::vector<Axis> read_matrix(const YamlNode& matrix) {
  if (!matrix.is_map()) {
    refuse(matrix.place, "matrix takes keys with lists of values, such as network.loss: [0%, 5%]");
  }
  std::vector<Axis> axes;
  add_axes(matrix, "", axes);
  return axes;
}

std::vector<Axis> matrix_of(const ScenarioSource& source, const Params& overrides) {
  YamlPtr root = source.root;
  for (const auto& [key, value] : overrides) root = with_override(*root, key, value);
  const YamlNode* matrix = root->find("matrix");
  return matrix == nullptr ? std::vector<Axis>{} : read_matrix(*matrix);
}

Axis read_axis(const std::string& key, const std::string& values) {
  const Place place{std::make_shared<std::string>(fmt::format("--vary {}={}", key, values))};
  return axis_of(key, *parse_yaml("[" + values + "]", place));
}

bool same_key(std::string_view a, std::string_view b) { return canonical(a) == canonical(b); }

}  // namespace laglab
