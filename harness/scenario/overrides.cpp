#include "scenario/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenario/block.hpp"
#include "scenario/limits.hpp"

namespace laglab {

namespace {

struct Override {
  std::vector<std::string> path;
  YamlPtr value;
  Place place;
};

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// What stands at the first `depth` parts of the path, with its short forms written in full, so
/// that `clients.0.script` reaches into `clients: 5`.
YamlNode in_full(const YamlNode& node, const Override& change, std::size_t depth) {
  if (depth == 0) return node;
  const std::string& key = change.path[depth - 1];
  if (depth == 1 && (key == "clients" || key == "events" || key == "gates") && !node.is_list()) {
    if (node.kind == YamlNode::Kind::empty) return *yaml_list({}, change.place);
    return *yaml_list(
        {std::make_shared<YamlNode>(key == "clients" ? spelled_out(node, "count") : node)},
        node.place);
  }
  if (node.kind == YamlNode::Kind::empty) return *yaml_map({}, change.place);
  if (depth == 2 && change.path[0] == "gates") return spelled_out(node, "check");
  if (key == "trace") return spelled_out(node, "file");
  return key == "network" || key == "up" || key == "down" ? spelled_out(node, "preset") : node;
}

/// By name, else by index. One past the end adds an item.
std::size_t find_item(const YamlNode& list, const Override& change, std::size_t depth) {
  const std::string& part = change.path[depth];
  std::vector<std::string> known;
  for (std::size_t index = 0; index < list.items.size(); ++index) {
    const YamlNode* name = list.items[index]->find("name");
    const bool is_default_group = change.path[depth - 1] == "clients" && index == 0 &&
                                  list.items[0]->find("count") != nullptr;
    known.push_back(name != nullptr    ? name->text
                    : is_default_group ? "client"
                                       : std::to_string(index));
    if (fold_name(known.back()) == part) return index;
  }
  for (std::size_t index = 0; index <= list.items.size(); ++index) {
    const bool sets_whole_item = depth + 1 == change.path.size();
    if (part == std::to_string(index) && (index < list.items.size() || sets_whole_item))
      return index;
  }
  if (known.empty()) {
    refuse(change.place,
           fmt::format("{} has no items; set it to a whole list", change.path[depth - 1]));
  }
  refuse(change.place, unknown_name("item of " + change.path[depth - 1], part, known));
}

YamlPtr changed(const YamlNode& original, const Override& change, std::size_t depth) {
  if (depth == change.path.size()) return change.value;
  YamlNode node = in_full(original, change, depth);
  const std::string& part = change.path[depth];
  if (node.is_list()) {
    const std::size_t index = find_item(node, change, depth);
    if (index == node.items.size()) node.items.push_back(change.value);
    node.items[index] = changed(*node.items[index], change, depth + 1);
  } else if (node.is_map()) {
    const YamlNode* old = node.find(part);
    YamlPtr value = changed(old == nullptr ? YamlNode{} : *old, change, depth + 1);
    const std::string_view twin = part == "rtt" ? "latency" : part == "latency" ? "rtt" : "";
    std::erase_if(node.entries, [&](const YamlEntry& entry) {
      return entry.key == twin && !entry.place.is_override();
    });
    const auto entry = std::find_if(node.entries.begin(), node.entries.end(),
                                    [&](const YamlEntry& other) { return other.key == part; });
    if (entry == node.entries.end()) {
      node.entries.push_back({part, std::move(value), change.place});
    } else {
      *entry = {part, std::move(value), change.place};
    }
  } else {
    refuse(change.place, fmt::format("{} holds a single value, with no '{}' inside; set it whole",
                                     change.path[depth - 1], part));
  }
  return std::make_shared<YamlNode>(std::move(node));
}

}  // namespace

YamlPtr with_override(const YamlNode& root, const std::string& key, const std::string& value) {
  Override change{.place = {std::make_shared<std::string>(fmt::format("--set {}={}", key, value))}};
  for (std::size_t start = 0; start <= key.size(); start += change.path.back().size() + 1) {
    change.path.push_back(fold_name(key.substr(start, key.find('.', start) - start)));
    if (change.path.back().empty() || change.path.size() > limits::nesting) {
      refuse(change.place, "not a dotted key; write one such as network.loss");
    }
  }
  change.value = parse_yaml(value, change.place);
  // A sweep over the size of a room of like clients should keep their script and link.
  if (change.path == std::vector<std::string>{"clients"} && is_number(change.value->text)) {
    const YamlNode* clients = root.find("clients");
    if (clients != nullptr && (clients->is_map() || clients->items.size() == 1)) {
      change.path = {"clients", "0", "count"};
    }
  }
  return changed(root, change, 0);
}

}  // namespace laglab
