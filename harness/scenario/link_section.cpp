// Reads and writes a `network` block, with its `up` and `down`.
#include <fmt/core.h>

#include <algorithm>

#include "scenario/checks.hpp"
#include "scenario/keys.hpp"
#include "scenario/presets.hpp"
#include "scenario/sections.hpp"

namespace laglab {

namespace {

const Preset& preset_of(const YamlNode& node) {
  return all_presets()[choose(node, "preset", names_in(all_presets()))];
}

void read_patch(const YamlNode& node, Direction direction, LinkPatch& patch, Reading& reading) {
  if (node.find("rtt") != nullptr && node.find("latency") != nullptr) {
    refuse(blame(node, {"rtt", "latency"}),
           "rtt and latency set the same thing; keep one (rtt is twice latency)");
  }
  if (const YamlNode* preset = node.find("preset")) {
    read_at(preset->place, "preset",
            [&] { lay_over(preset_of(*preset).layer.patch(direction), patch); });
  }
  read_keys(link_keys(), node, patch, reading);
}

LinkLayer read_layer(const YamlNode& value, Reading& reading) {
  const YamlNode node = spelled_out(value, "preset");
  static const std::vector<std::string> plain_keys = names_in(link_keys().keys);
  std::vector<std::string> keys = plain_keys;
  keys.insert(keys.end(), {"up", "down"});
  require_keys(node, keys);

  LinkLayer layer;
  read_patch(node, Direction::up, layer.up, reading);
  read_patch(node, Direction::down, layer.down, reading);
  const auto read_direction = [&](std::string_view name, Direction which, LinkPatch& patch) {
    const YamlNode* found = node.find(name);
    if (found == nullptr) return;
    read_at(found->place, name, [&] {
      const YamlNode direction = spelled_out(*found, "preset");
      require_keys(direction, plain_keys);
      if (const YamlNode* transport = direction.find("transport")) {
        refuse(transport->place,
               fmt::format("one connection carries both directions; move `transport` out of `{}`",
                           name));
      }
      read_patch(direction, which, patch, reading);
    });
  };
  read_direction("up", Direction::up, layer.up);
  read_direction("down", Direction::down, layer.down);
  return layer;
}

/// What both directions share is written once.
YamlPtr write_layer(const LinkLayer& layer, const Scenario& scenario) {
  // Read back, the `netem` of one direction would override the keys that both share.
  const bool may_share = layer.up.netem == layer.down.netem;
  std::vector<YamlEntry> both;
  std::vector<YamlEntry> up;
  std::vector<YamlEntry> down = write_keys(link_keys(), layer.down, scenario);
  for (YamlEntry& entry : write_keys(link_keys(), layer.up, scenario)) {
    const auto is_same = [&](const YamlEntry& other) {
      return may_share && other.key == entry.key && to_json(*other.value) == to_json(*entry.value);
    };
    (std::erase_if(down, is_same) > 0 ? both : up).push_back(std::move(entry));
  }
  if (!up.empty()) both.push_back({"up", yaml_map(std::move(up))});
  if (!down.empty()) both.push_back({"down", yaml_map(std::move(down))});
  return both.empty() ? nullptr : yaml_map(std::move(both));
}

shape::Shape preset_shape() { return shape::words(names_in(all_presets())); }

}  // namespace

Key<LinkPatch> preset_key() {
  return {{"preset", "a name", "a named profile, which the keys beside it override", "",
           preset_shape()},
          // `read_patch` applies it, because that knows the direction.
          [](LinkPatch&, const YamlNode&, Reading&) {}};
}

ValueType<LinkLayer> layer_type() {
  return {"link keys, or a preset's name", read_layer, write_layer,
          shape::any_of({shape::block("network"), preset_shape()})};
}

}  // namespace laglab
