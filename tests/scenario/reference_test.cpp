#include "scenario/keys.hpp"
#include "scenario/presets.hpp"
#include "support/generated_doc.hpp"

namespace laglab {
namespace {

std::string generated_tables() {
  std::string text;
  for (const BlockFacts& block : describe_keys()) {
    text +=
        "\n### In " + block.title + "\n\n| key | value | default | meaning |\n|---|---|---|---|\n";
    for (const KeyFacts& key : block.keys) {
      text += "| `" + join({key.name + "`", key.type, key.fallback, key.meaning}, " | ") + " |\n";
    }
  }
  text += "\n## Presets\n\n| name | link |\n|---|---|\n";
  for (const Preset& preset : all_presets())
    text += "| `" + preset.name + "` | " + preset.meaning + " |\n";
  return text + "\n";
}

TEST_CASE("the reference page lists the keys and presets as they are") {
  check_generated_part("docs/scenario.md", generated_tables());
}

}  // namespace
}  // namespace laglab
