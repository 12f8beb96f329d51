#include "scenario/block.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenario/keys.hpp"

namespace laglab {

namespace {

bool holds(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

/// For a key at the wrong depth, which is the usual slip in YAML.
std::string home_of(const std::string& name) {
  std::vector<std::string> homes;
  for (const BlockFacts& block : describe_keys()) {
    if (holds(names_in(block.keys), name)) homes.push_back(block.title);
  }
  return join(homes, " or ");
}

[[noreturn]] void refuse_key(const YamlEntry& entry, const std::vector<std::string>& known) {
  if (entry.key.find(':') != std::string::npos) {
    refuse(entry.place, fmt::format("unknown key '{}'; put a space after the colon", entry.key));
  }
  if (const std::string home = home_of(entry.key); !home.empty()) {
    refuse(entry.place, fmt::format("unknown key '{}' here; it belongs in {}", entry.key, home));
  }
  if (entry.key.find('.') != std::string::npos) {
    refuse(entry.place,
           fmt::format("unknown key '{}'; in a file, write `a: {{b: 1}}` for `a.b`", entry.key));
  }
  refuse(entry.place, unknown_name("key", entry.key, known));
}

}  // namespace

void require_keys(const YamlNode& node, const std::vector<std::string>& known) {
  if (!node.is_map()) {
    const std::string found = node.is_list() ? "a list" : "'" + text_of(node).substr(0, 40) + "'";
    refuse(node.place, fmt::format("expected keys, found {}; write `key: value`, with a space "
                                   "after the colon, for any of {}",
                                   found, join(known)));
  }
  for (const YamlEntry& entry : node.entries) {
    if (!holds(known, entry.key)) refuse_key(entry, known);
  }
}

void read_at(const Place& place, std::string_view key, const std::function<void()>& read) {
  try {
    read();
  } catch (const PlacedError&) {
    throw;
  } catch (const InputError& error) {
    refuse(place, fmt::format("{}: {}", key, error.what()));
  }
}

YamlNode spelled_out(const YamlNode& node, const std::string& key) {
  if (!node.is_text() || node.text.find(':') != std::string::npos) return node;
  return *yaml_map({{key, yaml_text(node.text, node.place), node.place}}, node.place);
}

}  // namespace laglab
