// Reads and writes a `network` block, with its `up` and `down`.
#include <fmt/core.h>

#include <algorithm>

#include "scenario/checks.hpp"
#include "scenario/keys.hpp"
#include "scenario/presets.hpp"
#include "scenario/sections.hpp"

namespace laglab {

namespace {

void read_patch(const YamlNode& node, LinkPatch& patch, Reading& reading) {
  if (node.find("rtt") != nullptr && node.find("latency") != nullptr) {
    refuse(blame(node, {"rtt", "latency"}),
           "rtt and latency set the same thing; keep one (rtt is twice latency)");
  }
  read_keys(link_keys(), node, patch, reading);
}

LinkLayer read_layer(const YamlNode& value, Reading& reading) {
  const YamlNode node = spelled_out(value, "preset");
  static const std::vector<std::string> plain_keys = names_in(link_keys().keys);
  std::vector<std::string> keys = plain_keys;
  keys.insert(keys.end(), {"up", "down"});
  require_keys(node, keys, link_keys().reserved);

  LinkLayer layer;
  read_patch(node, layer.up, reading);
  layer.down = layer.up;
  const auto read_direction = [&](std::string_view name, LinkPatch& patch) {
    const YamlNode* found = node.find(name);
    if (found == nullptr) return;
    read_at(found->place, name, [&] {
      const YamlNode direction = spelled_out(*found, "preset");
      require_keys(direction, plain_keys, link_keys().reserved);
      if (const YamlNode* transport = direction.find("transport")) {
        refuse(transport->place,
               fmt::format("one connection carries both directions; move `transport` out of `{}`",
                           name));
      }
      read_patch(direction, patch, reading);
    });
  };
  read_direction("up", layer.up);
  read_direction("down", layer.down);
  return layer;
}

/// What both directions share is written once.
YamlPtr write_layer(const LinkLayer& layer, const Scenario& scenario) {
  std::vector<YamlEntry> both;
  std::vector<YamlEntry> up;
  std::vector<YamlEntry> down = write_keys(link_keys(), layer.down, scenario);
  for (YamlEntry& entry : write_keys(link_keys(), layer.up, scenario)) {
    const auto is_same = [&](const YamlEntry& other) {
      return other.key == entry.key && other.value->text == entry.value->text;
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
          [](LinkPatch& patch, const YamlNode& node, Reading&) {
            const Preset& preset = all_presets()[choose(node, "preset", names_in(all_presets()))];
            lay_over(preset.layer.up, patch);
          }};
}

ValueType<LinkLayer> layer_type() {
  return {"link keys, or a preset's name", read_layer, write_layer,
          shape::any_of({shape::block("network"), preset_shape()})};
}

}  // namespace laglab
