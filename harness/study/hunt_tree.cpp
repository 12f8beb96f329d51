#include "study/hunt_tree.hpp"

#include <algorithm>
#include <span>

#include "scenario/keys.hpp"
#include "scenario/overrides.hpp"

namespace laglab {

namespace {

YamlPtr edited(YamlNode node, std::span<const std::string> path, const YamlPtr& value) {
  const auto replace = [&](YamlPtr& child) {
    child = path.size() == 1 ? value : edited(*child, path.subspan(1), value);
  };
  if (node.is_list()) {
    replace(node.items.at(std::stoul(path[0])));
    std::erase(node.items, nullptr);
  } else {
    if (node.find(path[0]) == nullptr) node.entries.push_back({path[0], nullptr, node.place});
    for (YamlEntry& entry : node.entries) {
      if (entry.key == path[0]) replace(entry.value);
    }
    std::erase_if(node.entries, [](const YamlEntry& entry) { return !entry.value; });
  }
  if (node.items.empty() && node.entries.empty()) return nullptr;
  return std::make_shared<YamlNode>(std::move(node));
}

}  // namespace

ScenarioSource editable_source(const ScenarioSource& source, const Params& overrides) {
  ScenarioSource result = source;
  for (const auto& [key, value] : overrides) result.root = with_override(*result.root, key, value);
  for (const char* key : {"name", "matrix"}) result = with_node(result, {key}, nullptr);
  for (const std::string key : {"clients", "events", "gates"}) {
    const YamlNode* node = result.root->find(key);
    if (node == nullptr || node->is_list()) continue;
    if (node->kind == YamlNode::Kind::empty) {
      result = with_node(result, {key}, nullptr);
      continue;
    }
    const auto item =
        std::make_shared<YamlNode>(key == "clients" ? spelled_out(*node, "count") : *node);
    result = with_node(result, {key}, yaml_list({item}, node->place));
  }
  return result;
}

const YamlNode* node_at(const ScenarioSource& source, const TreePath& path) {
  const YamlNode* node = source.root.get();
  for (const std::string& part : path) {
    node = node->is_list() ? node->items.at(std::stoul(part)).get() : node->find(part);
    if (node == nullptr) break;
  }
  return node;
}

ScenarioSource with_node(const ScenarioSource& source, const TreePath& path, const YamlPtr& value) {
  const YamlPtr root = edited(*source.root, path, value);
  return {source.file, root ? root : yaml_map({}, source.root->place)};
}

ScenarioSource with_text(const ScenarioSource& source, const TreePath& path, std::string text) {
  return with_node(source, path, yaml_text(std::move(text), source.root->place));
}

std::string source_yaml(const ScenarioSource& source) {
  const std::vector<std::string> order = names_in(scenario_keys().keys);
  const auto rank = [&](const YamlEntry& entry) {
    return std::find(order.begin(), order.end(), entry.key);
  };
  YamlNode root = *source.root;
  std::stable_sort(root.entries.begin(), root.entries.end(),
                   [&](const YamlEntry& a, const YamlEntry& b) { return rank(a) < rank(b); });
  return to_yaml(root);
}

}  // namespace laglab
