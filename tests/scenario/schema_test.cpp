// Generates the scenario's JSON Schema from the table of keys.
#include <nlohmann/json.hpp>

#include "scenario/keys.hpp"
#include "scenario/sections.hpp"
#include "support/generated_doc.hpp"

namespace laglab {
namespace {

using Json = nlohmann::ordered_json;

Json block_schema(const BlockFacts& block) {
  Json schema{{"type", "object"}, {"additionalProperties", false}};
  for (const KeyFacts& key : block.keys) {
    REQUIRE_MESSAGE(!key.shape.empty(), key.name, " has no shape");
    Json shape = Json::parse(key.shape);
    // Draft 7 ignores whatever stands beside a reference.
    if (shape.contains("$ref")) shape = {{"allOf", Json::array({shape})}};
    Json& property = schema["properties"][key.name];
    property["description"] = key.meaning + " (" + key.type + "; default: " + key.fallback + ")";
    property.update(shape);
    if (key.fallback == "required") schema["required"].push_back(key.name);
  }
  return schema;
}

/// The keys of a link, and the same again for each direction.
Json network_schema(Json link) {
  for (auto& [name, property] : link["properties"].items()) {
    property = Json::parse(shape::block("link/properties/" + name));
  }
  const Json direction = Json::parse(shape::any_of({shape::block("link"), preset_key().shape}));
  for (const std::string name : {"up", "down"}) {
    link["properties"][name] = direction;
    link["properties"][name]["description"] = "overrides the " + name + "link alone";
  }
  return link;
}

Json scenario_schema() {
  Json blocks;
  for (const BlockFacts& block : describe_keys()) blocks[block.name] = block_schema(block);
  blocks["network"] = network_schema(blocks["link"]);
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"title", "laglab scenario"},
              {"$comment", "Generated from harness/scenario/keys.cpp."}};
  schema.update(blocks["scenario"]);
  blocks.erase("scenario");
  schema["patternProperties"]["^x[-_]"] = {{"description", "free for holding anchors"}};
  schema["definitions"] = blocks;
  return schema;
}

/// A line for each key, so that a change to one shows as one line.
std::string laid_out(const Json& json, const std::string& indent = "", bool holds_keys = false) {
  if (!json.is_object()) return json.dump();
  std::string text;
  for (const auto& [name, value] : json.items()) {
    text += (text.empty() ? "{\n  " : ",\n  ") + indent + Json(name).dump() + ": " +
            (holds_keys ? value.dump() : laid_out(value, indent + "  ", name == "properties"));
  }
  return text + "\n" + indent + "}";
}

TEST_CASE("the JSON Schema holds the keys as they are") {
  check_generated_file("docs/schemas/scenario.schema.json", laid_out(scenario_schema()) + "\n");
}

}  // namespace
}  // namespace laglab
