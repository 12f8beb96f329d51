#include "scenario/yaml_tree.hpp"

#include <fmt/core.h>

namespace laglab {

void refuse(const Place& place, std::string_view message) {
  const std::string whole = place.is_override() ? fmt::format("{}: {}", *place.origin, message)
                                                : fmt::format("{}:{}:{}: {}", *place.origin,
                                                              place.line, place.column, message);
  // Messages quote the file, whose control characters must not reach a terminal.
  std::string shown;
  for (const char letter : whole) {
    const auto byte = static_cast<unsigned char>(letter);
    shown += byte < ' ' || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string(1, letter);
  }
  throw PlacedError(shown);
}

const YamlNode* YamlNode::find(std::string_view key) const {
  for (const YamlEntry& entry : entries) {
    if (entry.key == key) return entry.value.get();
  }
  return nullptr;
}

YamlPtr yaml_text(std::string text, Place place) {
  return std::make_shared<YamlNode>(
      YamlNode{YamlNode::Kind::text, std::move(place), std::move(text)});
}

YamlPtr yaml_literal(std::string text) {
  return std::make_shared<YamlNode>(YamlNode{YamlNode::Kind::literal, {}, std::move(text)});
}

YamlPtr yaml_list(std::vector<YamlPtr> items, Place place) {
  return std::make_shared<YamlNode>(
      YamlNode{YamlNode::Kind::list, std::move(place), {}, std::move(items)});
}

YamlPtr yaml_map(std::vector<YamlEntry> entries, Place place) {
  return std::make_shared<YamlNode>(
      YamlNode{YamlNode::Kind::map, std::move(place), {}, {}, std::move(entries)});
}

}  // namespace laglab
