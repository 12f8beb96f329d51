#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "scenario/keys.hpp"
#include "scenario/presets.hpp"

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
  const std::string path = LAGLAB_SOURCE_DIR "/docs/scenario.md";
  std::ostringstream contents;
  contents << std::ifstream(path).rdbuf();
  const std::string page = contents.str();
  const std::string opening = "<!-- generated from harness/scenario/keys.cpp and presets.cpp -->\n";
  const std::size_t start = page.find(opening);
  const std::size_t end = page.find("<!-- end of generated -->");
  REQUIRE(start < end);
  REQUIRE(end != std::string::npos);
  const std::string fresh = page.substr(0, start) + opening + generated_tables() + page.substr(end);
  if (std::getenv("LAGLAB_UPDATE_DOCS") != nullptr) {
    std::ofstream(path) << fresh;
    return;
  }
  CHECK_MESSAGE((page == fresh),
                "docs/scenario.md is stale; run LAGLAB_UPDATE_DOCS=1 build/tests/test_scenario");
}

}  // namespace
}  // namespace laglab
