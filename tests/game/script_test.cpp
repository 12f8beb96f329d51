// The scripts that every game has.
#include "game/script.hpp"

#include <doctest/doctest.h>

using namespace laglab;

namespace {

using Input = std::vector<Word>;

Schema controls() {
  return {"input", {{"stick", 16}, {"jump", 1, flag::one_shot}, {"fire", 1, flag::aimed}}};
}

Input press(Script& script, Time elapsed) {
  Input input(3);
  script.press({elapsed, {}}, input);
  return input;
}

}  // namespace

TEST_CASE("random holds an input for about 10 ticks and presses once and never aims") {
  const Schema schema = controls();
  const auto script = make_random_script(schema, 1);
  Input last(3);
  int changes = 0;
  int jumps = 0;
  int shots = 0;
  for (int tick = 0; tick < 20'000; ++tick) {
    const Input input = press(*script, tick * 10ms);
    changes += input[0] != last[0] ? 1 : 0;
    jumps += input[1];
    shots += input[2];
    last = input;
  }
  CHECK(std::abs(changes - 2000) < 60);
  CHECK(std::abs(jumps - 1000) < 80);
  CHECK(shots == 0);
}

TEST_CASE("a step list holds fields and presses once and then idles or loops") {
  const Schema schema = controls();
  for (const bool loop : {false, true}) {
    const auto script = make_step_script(schema, {{20ms, {5, 1, 0}}, {10ms, {0, 0, 1}}}, loop);
    CHECK(press(*script, 0ms) == Input{5, 1, 0});
    CHECK(press(*script, 10ms) == Input{5, 0, 0});
    CHECK(press(*script, 20ms) == Input{0, 0, 1});
    CHECK(press(*script, 30ms) == (loop ? Input{5, 1, 0} : Input{0, 0, 0}));
    CHECK(press(*script, 3000h + 25ms) == (loop ? Input{0, 1, 1} : Input{0, 0, 0}));
  }
}

TEST_CASE("a step shorter than a tick keeps its press and a list of no length ends") {
  const Schema schema = controls();
  const auto brief = make_step_script(schema, {{0ms, {5, 1, 0}}, {1s, {7, 0, 0}}}, false);
  CHECK(press(*brief, 0ms) == Input{7, 1, 0});
  CHECK(press(*make_step_script(schema, {{0ms, {5, 0, 0}}}, true), 1s) == Input{0, 0, 0});
  CHECK(press(*make_step_script(schema, {}, true), 1s) == Input{0, 0, 0});
}
