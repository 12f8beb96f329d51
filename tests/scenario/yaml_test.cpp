#include "scenario/loading.hpp"

namespace laglab {
namespace {

std::string as_utf16(const std::string& text, bool little_endian) {
  std::string bytes = little_endian ? "\xff\xfe" : "\xfe\xff";
  for (const char letter : text)
    bytes += little_endian ? std::string{letter, 0} : std::string{0, letter};
  return bytes;
}

TEST_CASE("a file as people save and type it reads as the clean one does") {
  const std::string clean =
      "tick_rate: 30\nnetcode:\n  prediction: off\nnetwork:\n  preset: 4g\n  loss: 5%\n";
  const std::vector<std::string> variants{
      "\xef\xbb\xbf" + clean,
      as_utf16(clean, true),
      as_utf16(clean, false),
      "---\n" + clean + "...\n",
      clean + "---\n",
      "# note\rtick_rate: 30\rnetcode:\r  prediction: off\rnetwork: {preset: 4g, loss: 5%}\r",
      clean + "\t\n\t# note",
      "tick_rate: 30\r\nnetcode:\r\n  prediction: no\r\nnetwork:\r\n  preset: 4g\r\n  loss: 5%\r\n",
      "Tick-Rate: 30 Hz\nNETCODE: {Prediction: False}\nnetwork: {preset: 4G, loss: 5 %}",
      ("{\n\t\"tick_rate\": 30,\n\t\"netcode\": {\"prediction\": false},\n\t\"network\": "
       "{\"preset\": \"4g\", \"loss\": \"5%\"}\n}"),
      ("x-base: &base {preset: 4g, loss: 9%}\ntick_rate: 30\nnetcode: {prediction: off}\nnetwork: "
       "{loss: 5%, <<: *base}")};
  for (const std::string& variant : variants) {
    INFO(variant);
    CHECK(*load(variant).settings == *load(clean).settings);
  }
  CHECK(*load(clean).settings != *load("{}").settings);
}

TEST_CASE("a map's own rtt wins over a merged latency") {
  CHECK(load("x-a: &a {latency: 5ms}\nnetwork: {<<: *a, rtt: 80ms}").network.up.latency == 40ms);
}

TEST_CASE("numbers are decimal") { CHECK(load("seed: 010").seed == 10); }

TEST_CASE("what yaml-cpp would pass in silence is refused") {
  check_refusals({
      {"seed: 1\nname: \"abc\ngates:\n  - inputs.missed < 1%\n", "s.yaml:2:7:", "quote"},
      {as_utf16("name: 'abc\nseed: 2\n", true), "s.yaml:1:", "quote"},
      {",\nseed: 1\n", "s.yaml:1:1:", "comma"},
      {"{seed: 1},\n", "s.yaml:1:10:", "comma"},
      {"seed: 1\n---\nseed: 2\n", "s.yaml:3:1:", "second document"},
      {"  seed: 1\nduration: 5s\n", "s.yaml:2:1:", "indent"},
      {"tick_rate: 30\nTick-rate: 20\n", "s.yaml:2:1:", "first on line 1"},
      {"network: &a {up: *a}", "s.yaml:1:18:", "alias"},
      {"network: {<<: 5}", "s.yaml:1:15:", "merges only maps"},
      {"seed: >5\nname: a\n", "s.yaml:1:7:", "`>`"},
      {"network:\n\tloss: 5%\n", "s.yaml:2:1:", "tab"},
      {"network: {loss: .nan}", "s.yaml:1:17:", "loss"},
      {"seed: !big 5", "s.yaml:1:7:", "tag"},
      {"network: {loss: 5%\n", "s.yaml:", "not closed"},
      {"network: {loss:5%}", "s.yaml:1:11:", "space after the colon"},
      {"seed:\nname: a\n", "s.yaml:1:1:", "empty"},
      {"network:\nloss: 5%\n", "s.yaml:2:1:", "belongs in `network`"},
      {"seed:\u00a01\nname: a\n", "s.yaml:2:", "no-break space"},
      {"```yaml\nseed: 1\n```\n", "s.yaml:1:1:", "Markdown"},
      {"# nothing\n", "s.yaml:1:1:", "file is empty"},
      {"- seed: 1\n", "s.yaml:1:1:", "not a scenario"},
      {"\"\\e[2J\": 1\n", "s.yaml:1:1:", "'\\x1b[2j'"},
  });
}

TEST_CASE("size and nesting and alias expansion are limited") {
  std::string bomb = "x-0: &a0 [a, a]\n";
  for (int level = 1; level < 25; ++level) {
    const std::string name = std::to_string(level);
    bomb += "x-" + name + ": &a" + name + " [" +
            repeated("*a" + std::to_string(level - 1) + ",", 9) + "]\n";
  }
  check_refusals({{bomb, "s.yaml:", "aliases expand"},
                  {"seed: " + repeated("[", 99) + repeated("]", 99), "s.yaml:1:", "nest"},
                  {repeated("# padding\n", 110'000), "s.yaml:1:1:", "1 MiB"}});
}

TEST_CASE("a path that is not a readable file is bad input") {
  CHECK_THROWS_AS(read_scenario_file(LAGLAB_SOURCE_DIR "/no-such.yaml"), InputError);
  CHECK_THROWS_AS(read_scenario_file(LAGLAB_SOURCE_DIR), InputError);
}

}  // namespace
}  // namespace laglab
