#include "determinism/bisect.hpp"
#include "determinism/replay_recorder.hpp"
#include "determinism/replay_setup.hpp"
#include "determinism/scripted_match.hpp"
#include "metrics/errors.hpp"
#include "support/scenario_run.hpp"
#include "support/scratch.hpp"
#include "support/text_checks.hpp"

namespace laglab {
namespace {

const std::string duel = "{game: duel, clients: 2, duration: 3s}";
/// 222 words, so every 16th state is stored.
const std::string swarm = "{game: swarm, clients: 2, duration: 3s, rules: {units: 20}}";

/// The bytes of a replay from a build in which `mistake` is made after tick `when`.
std::string record(const std::string& yaml, Tick when = 0,
                   const std::function<void(World&)>& mistake = {}, std::uint64_t seed = 1) {
  const Scenario scenario = scenario_of(yaml, {{"level.seed", "1"}});
  const Props props(scenario, seed);
  std::string bytes;
  ReplayRecorder recorder(props, 0, [&](std::string_view more) { bytes += more; });
  ScriptedMatch match(props);
  PeerTicker ticker(*props.game, props.level_seed);
  World world = starting_world(*props.game);
  for (Tick tick = 0; tick < match.length(); ++tick) {
    const ConstRow inputs = match.choose_inputs(world, tick);
    ticker.step(world, tick, inputs);
    if (mistake && tick == when) mistake(world);
    recorder.confirmed(0, tick, inputs, world.words());
  }
  recorder.finish();
  return bytes;
}

std::string words_of(const ReplayVerdict& found) {
  std::string text = found.agrees() ? "agree" : found.finding;
  for (const std::string& detail : found.details) text += "\n" + detail;
  return text;
}

/// What is said of one replay against this build, or of two; an error's message too.
std::string outcome(const std::string& first, const std::string& second = "") try {
  const Scratch folder;
  folder.write("a", first);
  folder.write("b", second);
  ReplayReader a(folder.path("a"));
  if (second.empty()) return words_of(verify_replay(a));
  ReplayReader b(folder.path("b"));
  return words_of(bisect_replays(a, b));
} catch (const InputError& error) {
  return std::string("error: ") + error.what();
}

std::string with_header(const ReplayHeader& header, ConstRow inputs = {}) {
  std::string bytes;
  ReplayWriter writer(header, [&](std::string_view more) { bytes += more; });
  Fingerprinter prints(header.schema);
  const World world(header.schema);
  writer.add(prints.take({}, world.words()));
  writer.add(prints.take(inputs, world.words()));
  writer.finish();
  return bytes;
}

TEST_CASE("a replay of any game and setup verifies") {
  for (const std::string yaml : {"{game: duel, clients: 8, duration: 30s}",
                                 "{game: bomber, tick_rate: 7.5, rules: {round: 9s}}",
                                 "{clients: [{count: 3, script: fight}], duration: 3s, level: "
                                 "{size: 20m}, rules: {teams: 2}}",
                                 "{game: swarm, duration: 3s, room: {slots: 3, bots: command}}"}) {
    CAPTURE(yaml);
    CHECK(outcome(record(yaml)) == "agree");
  }
}

TEST_CASE("a small state gives the tick and the field with both values") {
  const auto hurt = [](Word health) { return [=](World& world) { world.row(1)[3] = health; }; };
  const std::string found = outcome(record(duel, 7, hurt(41)), record(duel, 7, hurt(42)));
  CHECK(found == Holding("first differ at tick 7\nfighter[1].health is 41 in "));
  CHECK(found == Holding(" and 42 in "));
  CHECK(outcome(record(duel, 7, hurt(41))) == Holding(" and 100 in this build"));
}

TEST_CASE("in a large state any one bit is traced to its field") {
  const std::string sound = record(swarm);
  for (int bit = 0; bit < 32; ++bit) {
    const auto flip = [&](World& world) {
      world.row(world.id_of(2, bit % 20))[5] ^= Word{1} << bit;
    };
    const std::string field = "unit[" + std::to_string(bit % 20) + "].fell";
    const std::string found = outcome(sound, record(swarm, 20, flip));
    CHECK(found == Holding("tick 20\n" + field + " is the only field that differs"));
    CHECK(found == Holding("at tick 31, the next whose state is stored, " + field + " is 0 in"));
  }
}

TEST_CASE("several fields of a large state are named no more exactly than is known") {
  const auto weaken = [](World& world) {
    for (const int unit : {3, 4}) world.row(world.id_of(2, unit))[2] = 7;
  };
  const std::string found = outcome(record(swarm), record(swarm, 20, weaken));
  CHECK(found == Holding("tick 20\nseveral fields differ, in unit[?].health;"));
  CHECK(found == Holding("; unit[4].health is 40 and 7"));
  CHECK(outcome(record(swarm, 178, weaken)) == Holding("the values are not known"));
}

TEST_CASE("replays of other matches are told from desyncs") {
  CHECK(outcome(record(duel), record(duel, 0, {}, 2)) == Holding("inputs first differ at tick 0"));
  CHECK(outcome(record(duel), record(swarm)) == Holding("error: the games cannot be compared"));
  CHECK(outcome(record(duel), record("{game: duel, clients: 2, level: {size: 16m}}")) ==
        Holding("the levels differ"));
  CHECK(outcome(record(duel), record("{game: duel, clients: 2, duration: 5s}")) == "agree");
}

TEST_CASE("every cut and every changed byte is an error") {
  const std::string whole = record("{game: duel, duration: 100ms, warmup: 0}");
  for (std::size_t at = 1; at < whole.size(); ++at) {
    CAPTURE(at);
    CHECK(outcome(whole.substr(0, at)) == Holding("is cut short"));
    std::string changed = whole;
    changed[at] = static_cast<char>(changed[at] ^ (1 << (at % 8)));
    CHECK(outcome(changed).starts_with("error: "));
  }
  CHECK(outcome(whole + "x") == Holding("more follows"));
  CHECK(outcome("") == Holding("not a replay"));
  CHECK(outcome(duel) == Holding("not a replay"));
  CHECK(outcome(std::string(whole).erase(14, 1)) == Holding("copied as text"));
  CHECK(outcome(std::string(whole).replace(16, 1, "\2")) == Holding("use a newer laglab"));
  CHECK(outcome(std::string(whole).replace(20, 4, "\xff\xff\xff\xff")) ==
        Holding("past the limit"));
}

TEST_CASE("a header past the limits is refused before it is built") {
  BitWriter bytes;
  const Schema type("t", {{"x"}});
  write_header(bytes, {"", "", 0, {type, {{type, 1}}}});
  std::vector<std::uint8_t> huge(bytes.bytes().begin(), bytes.bytes().end());
  BitReader bits;
  // The table's rows come last.
  for (const auto& [from_end, limit] : {std::pair{2, "words of state"}, {1, "rows in a table"}}) {
    huge[huge.size() - from_end] = 0x0f;
    bits.reset(huge);
    CHECK_THROWS_WITH_AS(read_header(bits), doctest::Contains(limit), InputError);
  }
}

TEST_CASE("a game that this build lacks is bisected but not run") {
  const Scenario scenario = scenario_of(duel);
  const Props props(scenario, 1);
  const std::string foreign = with_header({"", R"({"game":"chess"})", 0, props.game->schema()});
  CHECK(outcome(foreign, foreign) == "agree");
  CHECK(outcome(foreign) == Holding("cannot make the replay's game"));
  const std::vector<Word> too_far{1, 128};
  CHECK(outcome(with_header({"", setup_of(props), 0, props.game->schema()}, too_far)) ==
        Holding("out of its range"));
}

// These files are never made again. If a game's rules change, only its verification may go.
TEST_CASE("replays of format 1 still open and verify") {
  for (const auto& [name, ticks] : {std::pair{"duel", 174}, {"swarm", 170}}) {
    const std::string path =
        LAGLAB_SOURCE_DIR "/tests/determinism/" + std::string(name) + "-1.replay";
    ReplayReader first(path);
    ReplayReader second(path);
    CHECK(bisect_replays(first, second).first_ticks == ticks);
    ReplayReader again(path);
    CHECK(words_of(verify_replay(again)) == "agree");
  }
}

}  // namespace
}  // namespace laglab
